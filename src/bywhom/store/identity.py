"""Who is who, given the linker's clusters and the corrections in force. No SQL, and no state.

A person is made of parts. A part is one of the linker's clusters, or what a split took out of one,
and has an id. Corrections state separate facts about parts: that two are the same, that two are
different, or what one is called. The linker may join whatever the user has not kept apart.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple


class Entry(NamedTuple):
    id: int
    kind: str
    subject: str
    value: str
    undone: bool
    parts: Sequence[str]  # those of the mentions that it is anchored to
    taken_from: Sequence[str]  # the clusters that a split's mentions were in when it was made


class Identities:
    def __init__(
        self, entries: Sequence[Entry], homes: Mapping[str, str], joined: Mapping[str, str]
    ) -> None:
        """`homes` gives the cluster in which a part's anchored mentions now are, and `joined` what
        became of the clusters that are no more."""
        self._joined = joined
        splits = [entry for entry in entries if entry.kind == "split" and entry.value]
        self._origins = {entry.value: entry.subject for entry in splits}
        self._unmade = {entry.value for entry in splits if entry.undone}
        self._entries = [entry for entry in entries if not entry.undone]
        self._homes: dict[str, str] = {}  # in the order in which the corrections named them
        for part in (part for entry in self._entries for part in entry.parts):
            self._homes.setdefault(part, homes.get(part) or self._cluster(part))
        self._dismissed = {p for e in self._of_kind("dismiss person") for p in e.parts}
        self._leaders: dict[str, str] = {}
        self._merged_in: set[str] = set()  # the parts that have lost their name in a merge

        residents = self._residents()
        # The part of a cluster's mentions that no correction is anchored to.
        self.heirs = {cluster: parts[0] for cluster, parts in residents.items()}
        self._different = [(e.id, self._part(a), self._part(b)) for e, a, b in self._differences()]
        for entry in self._of_kind("merge"):
            if entry.value not in self._unmade:
                self._merge(self.person(entry.subject), self.person(entry.value))
        for parts in residents.values():
            self._follow_linker(parts)

    def person(self, id: str) -> str:
        """The person whom any id, old or new, now means."""
        part = self._part(id)
        while part in self._leaders:
            part = self._leaders[part]
        return part

    def redirects(self) -> dict[str, str]:
        ids = {*self._joined, *self._unmade, *self._leaders, *self.heirs}
        return {id: person for id in ids if (person := self.person(id)) != id}

    def dismissed(self) -> set[str]:
        return set(map(self.person, self._dismissed))

    def apart(self) -> set[tuple[str, str, int]]:
        pairs = [(self.person(a), self.person(b), entry) for entry, a, b in self._different]
        return {row for a, b, entry in pairs for row in ((a, b, entry), (b, a, entry))}

    def is_merged_in(self, id: str) -> bool:
        return self._part(id) in self._merged_in

    def by_precedence(self, values: Iterable[tuple[str, int, str]]) -> list[tuple[str, str]]:
        """From ids with a correction and its value, to people with values: the last one holds."""
        ranked = sorted(values, key=lambda row: (not self.is_merged_in(row[0]), row[1], row[0]))
        return [(self.person(id), value) for id, _, value in ranked if id not in self._unmade]

    def typed_names(self) -> tuple[dict[str, str], dict[str, list[str]]]:
        """The name that the user gave each person, and those of the people merged into them."""
        latest = {e.subject: e for e in self._of_kind("rename") if e.value}
        names, aliases = {}, defaultdict(list)
        for entry in sorted(latest.values()):
            if self.is_merged_in(entry.subject):
                aliases[self.person(entry.subject)].append(entry.value)
            else:
                names[self.person(entry.subject)] = entry.value
        return names, aliases

    def _of_kind(self, kind: str) -> list[Entry]:
        return [e for e in self._entries if e.kind == kind and e.subject not in self._unmade]

    def _residents(self) -> dict[str, list[str]]:
        """For each cluster, the parts that the linker takes to be its person."""
        # That it has a split's mentions where it always had them is no news.
        strangers = {(e.value, self._cluster(c)) for e in self._entries for c in e.taken_from}
        residents = defaultdict(list)
        for part, home in sorted(self._homes.items(), key=lambda item: item[0] != item[1]):
            is_vacated = self._homes.get(home, home) != home  # though the id stayed behind
            is_stranger = part in self._dismissed or ((part, home) in strangers and not is_vacated)
            if part == home or not is_stranger:
                residents[home].append(part)
        return residents

    def _differences(self) -> Iterable[tuple[Entry, str, str]]:
        for entry in self._of_kind("separate"):
            if entry.value not in self._unmade:
                yield entry, entry.subject, entry.value
        for entry in (entry for entry in self._entries if entry.kind == "split"):
            for left in {entry.subject, *entry.parts} - {entry.value}:
                yield entry, left, entry.value

    def _made(self, id: str) -> str:
        while id in self._unmade:
            id = self._origins[id]
        return id

    def _cluster(self, id: str) -> str:
        while id in self._joined:
            id = self._joined[id]
        return id

    def _part(self, id: str) -> str:
        if (id := self._made(id)) in self._homes:
            return id
        return self.heirs.get(cluster := self._cluster(id), cluster)

    def _members(self, person: str) -> set[str]:
        return {person, *(part for part in self._leaders if self.person(part) == person)}

    def _merge(self, kept: str, other: str) -> None:
        if kept != other:
            self._merged_in |= self._members(other)
            self._leaders[other] = kept

    def _follow_linker(self, parts: Sequence[str]) -> None:
        """Join the parts that are at home in one cluster, unless a correction forbids it."""
        for at, part in enumerate(parts):
            host = next((host for host in parts[:at] if self._may_join(host, part)), None)
            if host and (kept := self.person(host)) != (other := self.person(part)):
                if host in self._merged_in:
                    self._merged_in |= self._members(other)
                self._leaders[other] = kept

    def _may_join(self, one: str, other: str) -> bool:
        if (a := self.person(one)) == (b := self.person(other)):
            return True
        ours, theirs = self._members(a), self._members(b)
        return not (
            (ours | theirs) & self._dismissed
            # Two pieces that were split off one person were not thereby said to be the same.
            or set(map(self._ancestor, ours)) & set(map(self._ancestor, theirs))
            or any({x, y} & ours and {x, y} & theirs for _, x, y in self._different)
        )

    def _ancestor(self, part: str) -> str:
        while part in self._origins:
            part = self._origins[part]
        return part
