"""Reduce LemmInflect's lookup table to data/inflections, for searches.

Usage: pip install lemminflect==0.2.3 && python scripts/rebuild_inflections.py

The library itself imports spaCy, which a plain install lacks.
"""

import csv
import gzip
from collections import defaultdict
from importlib.metadata import distribution

from bywhom.language.inflections import TABLE

# Forms that in the news are mostly words in their own right. Who searches for housing does not
# mean the White House, and who searches for an arm does not mean weapons.
INDEPENDENT = {
    *("arms", "armed", "customs", "goods", "manners", "woods", "glasses", "clothes", "optics"),
    *("proceeds", "earnings", "premises", "aids", "mars", "sanders"),
    *("housing", "evening", "wedding", "clothing", "shipping", "outing", "bedding", "hearing"),
    *("marketing", "accounting", "parking", "engineering", "interesting", "outgoing", "lasting"),
    *("number", "stranger", "feed", "rent", "ground", "wound", "media", "data", "resent"),
    *("united", "willing", "born", "cola", "laden", "crew", "bound"),
}
# The table has these adjectives, but seldom their use as nouns: "evangelicals", "millennials".
NOUN_LIKE = ("al", "ive", "an", "ist")


def main() -> None:
    package = distribution("lemminflect")
    with gzip.open(str(package.locate_file("lemminflect/resources/infl_lu.csv.gz")), "rt") as file:
        rows = [row for row in csv.reader(file) if row[0].isalpha()]
    words: dict[str, list[str]] = defaultdict(list)
    for word, _, *columns in rows:
        forms = [form for column in columns for form in column.split("/") if form.isalpha()]
        is_name = word[0].isupper() and word in forms  # Robert, and not Roberts
        words[word.lower()] += [] if is_name else [form.lower() for form in forms]
    known = {*words, *(form for forms in words.values() for form in forms)}
    for word, part_of_speech, *_ in rows:
        plural = f"{word.lower()}s"
        if part_of_speech == "adj" and word.endswith(NOUN_LIKE) and plural not in known:
            words[word.lower()].append(plural)
    words["be"] += ["am", "is", "are", "was", "were", "been", "being"]
    words["doe"].remove("does")
    lines = (
        " ".join(dict.fromkeys([word, *(form for form in forms if form not in INDEPENDENT)]))
        for word, forms in sorted(words.items())
    )
    TABLE.write_bytes(gzip.compress("\n".join(lines).encode(), mtime=0))
    [licence] = [file for file in package.files or () if file.name == "LICENSE"]
    TABLE.with_name("LICENSE").write_text(licence.read_text(), encoding="utf-8")


if __name__ == "__main__":
    main()
