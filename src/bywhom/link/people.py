"""From the sightings of a block to people."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean

import numpy as np

from bywhom.language.census import given_name_frequency
from bywhom.language.names import reigns
from bywhom.link.blocks import family_last
from bywhom.link.clusters import Cluster, Round
from bywhom.link.model import NamesakesModel
from bywhom.link.paper_features import hit_queries
from bywhom.link.profiles import Profile, unpack_profile
from bywhom.link.reasons import compare
from bywhom.link.sightings import MOST_EXEMPLARS, UNRESOLVED, Block, Group, HitQuery, Hits, Sighting
from bywhom.link.variants import could_be_one, variant_sets
from bywhom.link.vocabulary import Floats
from bywhom.link.weighting import sketch

__all__ = ["NamesakesModel", "compare", "link_block", "wanted_hits"]

BATCH = 250  # a name with no more stories than this is clustered exactly
_CROWDED_BATCH = 50  # among many people, since each newcomer brings candidates of their own
_MOST_WAVES, _MOST_RIVALS = 10, 20
_PERSONAL = 60  # per cent
_SUBJECT = 3  # mentions
_FEW_BEARERS = 40  # exemplars; among more, a lone name meets only a shortlist
_LARGEST_CANDIDATES = 5
_NEAREST_CANDIDATES = 2  # for each newcomer


def wanted_hits(sightings: Iterable[Sighting], model: NamesakesModel) -> set[HitQuery]:
    """The hit counts that linking or comparing these sightings will look for."""
    by_name = defaultdict(list)
    for sighting in sightings if model.counts_hits else ():
        by_name[sighting.name].append(sighting)
    full = [name for name in by_name if family_last(name).is_full]
    sets = variant_sets([[name] for name in full])
    rivals = ([sighting for at in ats for sighting in by_name[full[at]]] for ats in sets)
    return hit_queries(one for own in rivals if len({s.story for s in own}) > 1 for one in own)


def link_block(block: Block, model: NamesakesModel) -> list[Group]:
    """Put each of the block's sightings and known people in exactly one group.

    Full names come first, so that a lone name has whole people to choose between.
    """
    linker = _Linker(block.hits, model)
    full, lone, rest = list[Cluster](), list[Cluster](), list[Cluster]()
    for cluster in _first_clusters(block):
        if _has_full_name(cluster):
            full.append(cluster)
        else:
            (lone if cluster.exemplars and _is_personal(cluster) else rest).append(cluster)
    people = [person for name in _by_name(full) for person in linker.link(name)]
    people, lone = linker.attach(people, lone)
    # Joined up, the surnames that could mean either of a couple would pass for a third person.
    rest += [cluster for cluster in lone if cluster.ambiguous]
    lone = [cluster for cluster in lone if not cluster.ambiguous]
    rest += [person for name in _by_name(lone) for person in linker.link(name)]
    return sorted(map(_group, people + rest), key=lambda group: sorted(group.exemplars))


def _is_personal(cluster: Cluster) -> bool:
    """Whether its articles, taken together, read the name as one person's."""
    return fmean(unpack_profile(s.profile).personhood for s in cluster.exemplars) > _PERSONAL


def _is_resolved(cluster: Cluster) -> bool:
    """A lone name is a person of its own only if it can be nobody else's, and acts as one."""
    if cluster.known:
        return True
    if _has_full_name(cluster) and any(" " in s.name for s in cluster.exemplars):  # not Lind-Holm
        first = family_last(cluster.exemplars[0].name).words[0]
        return _is_personal(cluster) or given_name_frequency(first) > 0
    profiles = (unpack_profile(sighting.profile) for sighting in cluster.exemplars)
    return not cluster.has_bearer and _is_personal(cluster) and any(map(_takes_part, profiles))


def _takes_part(profile: Profile) -> bool:
    """As a source, a monarch or a subject, and not as a byword: "worse than Hitler".

    A newspaper is quoted too, but has no title and is no "she".
    """
    is_active = profile.speaks is not False or profile.mentions >= _SUBJECT
    return (bool(profile.gender or profile.heads) and is_active) or reigns(profile.heads)


def _first_clusters(block: Block) -> list[Cluster]:
    """One for each known person, and one for each name in each story, however often reprinted."""
    clusters = []
    by_story: dict[tuple[str, str, int], Cluster] = {}
    for person in sorted(block.known, key=lambda person: person.id):
        exemplars = sorted(person.exemplars, key=lambda sighting: sighting.place)
        clusters.append(Cluster(exemplars, person.size, known=[person.id], fixed=person.fixed))
        for exemplar in exemplars:
            by_story.setdefault((exemplar.story, exemplar.name, 0), clusters[-1])
    seen: Counter[tuple[str, str]] = Counter()
    for sighting in sorted(block.sightings, key=lambda sighting: sighting.place):
        # Mr. Lind and Mrs. Lind are both "Lind", and two people in each reprint.
        key = sighting.story, sighting.name, seen[sighting.place.article, sighting.name]
        seen[sighting.place.article, sighting.name] += 1
        if key not in by_story:
            by_story[key] = Cluster([sighting])
            clusters.append(by_story[key])
        by_story[key].members[sighting.place] = 1.0
    return clusters


def _has_full_name(cluster: Cluster) -> bool:
    return any(family_last(exemplar.name).is_full for exemplar in cluster.exemplars)


def _names(cluster: Cluster) -> list[str]:
    names = dict.fromkeys(exemplar.name for exemplar in cluster.exemplars)
    return [name for name in names if family_last(name).is_full] or list(names)


def _by_name(clusters: Sequence[Cluster]) -> list[list[Cluster]]:
    return [[clusters[at] for at in ats] for ats in variant_sets(list(map(_names, clusters)))]


class _Linker:
    """Takes clusters a batch at a time, and compares each batch with a few people found so far."""

    def __init__(self, hits: Hits, model: NamesakesModel) -> None:
        self.hits = hits
        self.model = model

    def link(self, clusters: list[Cluster]) -> list[Cluster]:
        """The people among clusters whose names could be one name."""
        people = [cluster for cluster in clusters if cluster.known]
        new = [cluster for cluster in clusters if not cluster.known]
        if len(clusters) == 1 or not new:
            return clusters
        for waiting in _waves(new):
            while waiting:
                batch = _take_batch(waiting, people)
                candidates, people = self._shortlist(people, batch, BATCH)
                others = sum(person.size for person in people)
                people += Round(candidates + batch, self.hits, self.model).link(others)
        return people

    def attach(
        self, people: list[Cluster], lone: list[Cluster]
    ) -> tuple[list[Cluster], list[Cluster]]:
        """The people, with the lone names that mean them; and the names left over."""
        if not people:
            return people, lone
        left, waiting = list[Cluster](), list(lone)
        while waiting:
            batch = _take_batch(waiting, people)
            candidates, people = self._shortlist(people, batch, _FEW_BEARERS)
            clusters = Round(candidates + batch, self.hits, self.model).attach(len(candidates))
            people += clusters[: len(candidates)]
            left += clusters[len(candidates) :]
        return people, left

    def _shortlist(
        self, people: list[Cluster], batch: list[Cluster], few: int
    ) -> tuple[list[Cluster], list[Cluster]]:
        """The people whom the batch might mean, and the rest."""
        if _exemplars(people) <= few:
            return people, []
        likeness = self._sketches(batch) @ self._sketches(people).T
        names = [_names(person)[0] for person in people]
        newcomers = [cluster.exemplars[0].name for cluster in batch]
        fits = {new: [could_be_one(new, name) for name in names] for new in set(newcomers)}
        likeness += np.array([fits[new] for new in newcomers])
        nearest = np.argsort(-likeness, kind="stable")[:, :_NEAREST_CANDIDATES]
        largest = np.argsort([-person.size for person in people], kind="stable")
        chosen = {*nearest.ravel().tolist(), *largest[:_LARGEST_CANDIDATES].tolist()}
        rest = [person for at, person in enumerate(people) if at not in chosen]
        return [people[at] for at in sorted(chosen)], rest

    def _sketches(self, clusters: list[Cluster]) -> Floats:
        for cluster in clusters:
            if cluster.sketch is None:
                cluster.sketch = sketch(cluster.exemplars, self.model.vocabulary)
        return np.array([cluster.sketch for cluster in clusters])


def _waves(clusters: list[Cluster], most: int = _MOST_WAVES) -> list[list[Cluster]]:
    """The usual forms of the name, then the odd ones that conflict with a more usual one.

    A misprinted middle name that came first would claim half of a person and shut out the rest.
    """
    uses = Counter(cluster.exemplars[0].name for cluster in clusters)
    rivals = [name for name, _ in uses.most_common(_MOST_RIVALS)]
    odd = {
        name
        for name in uses
        if any(uses[rival] >= uses[name] and not could_be_one(name, rival) for rival in rivals)
    }
    ranked = sorted(clusters, key=lambda cluster: -uses[cluster.exemplars[0].name])
    if most == 1 or len(odd) in (0, len(uses)):
        return [ranked]
    usual = [cluster for cluster in ranked if cluster.exemplars[0].name not in odd]
    return [usual, *_waves([c for c in ranked if c.exemplars[0].name in odd], most - 1)]


def _exemplars(people: list[Cluster]) -> int:
    return sum(len(person.exemplars) for person in people)


def _take_batch(waiting: list[Cluster], people: list[Cluster]) -> list[Cluster]:
    batch = waiting[: BATCH if _exemplars(people) <= BATCH else min(BATCH, _CROWDED_BATCH)]
    del waiting[: len(batch)]
    return batch


def _group(cluster: Cluster) -> Group:
    exemplars = frozenset(sighting.place for sighting in cluster.exemplars[:MOST_EXEMPLARS])
    rival = cluster.rival
    if rival and (rival[0] in cluster.members or rival[0] in exemplars):  # joined in a later round
        rival = None
    members = (
        cluster.members if _is_resolved(cluster) else dict.fromkeys(cluster.members, UNRESOLVED)
    )
    return Group(tuple(sorted(cluster.known)), members, exemplars, rival)
