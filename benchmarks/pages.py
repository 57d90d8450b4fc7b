"""How long each page of the web view takes to answer, in milliseconds. The aim is under 300.

`first` is with nothing remembered, as it is straight after a correction; `repeated` is the median
of later requests, and is what a visitor gets once a server has prepared a page in the background.
The pages of a person are those of whoever is quoted most. Nothing is written to the archive.
"""

import argparse
import statistics
import time
from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlencode

from bywhom import Archive
from bywhom.web import create_app
from bywhom.web.preparing import slow_pages

AIM = 300
REPEATS = 3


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
    ]


def measure(archive: Archive, page: str, clock: Callable[[], float]) -> tuple[float, float]:
    app = create_app(archive)
    for template in app.jinja_env.list_templates():  # a server compiles each only once
        app.jinja_env.get_template(template)
    client, times = app.test_client(), []
    for _ in range(1 + REPEATS):
        began = clock()
        status = client.get(page).status_code
        times.append(1000 * (clock() - began))
        if status >= 400:
            raise SystemExit(f"{page} answered {status}.")
    return times[0], statistics.median(times[1:])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path)
    parser.add_argument("--cpu", action="store_true", help="CPU time, for a busy machine")
    arguments = parser.parse_args()
    archive = Archive(arguments.archive)
    clock = time.process_time if arguments.cpu else time.perf_counter

    info = archive.info()
    print(", ".join(f"{info[name]:,} {name}" for name in ("articles", "people", "statements")))
    archive.why(archive.people(limit=1)[0].id)  # a server imports the namesake model at its start
    print(f"{'first':>7}{'repeated':>10}")
    prepared = slow_pages(archive)
    for page in pages(archive):
        first, repeated = measure(archive, page, clock)
        note = "  (prepared in the background)" if page in prepared else ""
        print(
            f"{first:7.0f}{repeated:10.0f} {'!' if first > AIM else ' '} {page}{note}", flush=True
        )


if __name__ == "__main__":
    main()
