"""How long each page of the web view takes to load for the first time. The aim is under 1 s.

Each page gets a new application, so its templates are compiled too. The pages of a person are those
of whoever is quoted most. With --articles, a copy is grown as in correcting.py.
"""

import argparse
import shutil
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

from correcting import grow

from bywhom import Archive
from bywhom.store import database
from bywhom.web import create_app

AIM = 1.0


def pages(archive: Archive) -> list[str]:
    first, second = archive.people(limit=2)
    [said] = archive.said(first.id, limit=1)
    busiest = max(archive.count(by=["outlet"]), key=lambda tally: tally.articles)
    outlet = urlencode({"outlet": busiest.group["outlet"] or ""})
    month = (archive.info()["last_date"] or "")[:7]
    dates = f"since={month}&until={month}"
    pairs = [
        urlencode({"holder": row.holder_id, "target": row.target_id})
        for row in archive.opinions(limit=1, evidence=0)
    ]
    person = f"/people/{first.id}"
    return [
        "/",
        "/outlets",
        "/months",
        "/opinions/matrix",
        "/opinions",
        "/namesakes",
        "/review",
        "/people",
        "/people?sort=name&page=20",
        f"/people?{urlencode({'name': first.name.split()[-1]})}",
        f"/people?{outlet}",
        f"/people?{dates}",
        person,
        f"{person}?page={max(first.statements // 50, 1)}",
        f"{person}?about=people",
        f"{person}?{outlet}",
        f"{person}?{dates}",
        f"{person}/opinions/held",
        f"{person}/opinions/received",
        f"{person}/dossier",
        f"{person}/articles",
        f"{person}/correct",
        f"{person}/why",
        f"{person}/why/{second.id}",
        "/statements?about=election",
        f"/statements?{outlet}",
        f"/statements?{dates}",
        f"/statements/{said.id}",
        *(f"/opinions/evidence?{pair}" for pair in pairs),
        "/articles",
        f"/article?{urlencode({'id': said.article})}",
        "/corrections",
        "/search?q=election",
        "/search?q=Barak+Obamma",
        "/table",
        "/table?rows=year&columns=pronoun",
        f"/trace?words={said.id}",
        "/subsets",
        "/export",
        "/codes",
        "/report",
        "/audit",
        "/audit?of=opinions",
        "/audit?of=recall",
        "/add",
    ]


def measure(archive: Archive, only: list[str]) -> None:
    info = archive.info()
    print(", ".join(f"{info[name]:,} {name}" for name in ("articles", "people", "statements")))
    print("seconds    CPU")
    for page in only or pages(archive):
        client = create_app(archive).test_client()
        began, used = time.perf_counter(), time.process_time()
        if (status := client.get(page).status_code) >= 400:
            raise SystemExit(f"{page} answered {status}.")
        seconds, cpu = time.perf_counter() - began, time.process_time() - used
        print(f"{seconds:7.2f}{cpu:7.2f} {'!' if seconds >= AIM else ' '} {page}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path)
    parser.add_argument("pages", nargs="*", help="only these addresses")
    parser.add_argument("--articles", type=int, help="grow a copy to this many")
    arguments = parser.parse_args()
    if not arguments.articles:
        return measure(Archive(arguments.archive), arguments.pages)
    with TemporaryDirectory() as folder:
        archive = Archive(shutil.copy(arguments.archive, folder))
        enlarge(archive, arguments.articles)
        return measure(archive, arguments.pages)


def enlarge(archive: Archive, articles: int) -> None:
    with closing(database.connect(archive.path)) as db:
        grow(db, articles)
        for index in ("text_index", "statement_index"):
            db.execute(f"INSERT INTO {index} ({index}) VALUES ('rebuild')")


if __name__ == "__main__":
    main()
