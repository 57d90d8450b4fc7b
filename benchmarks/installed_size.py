"""Install this clone into a fresh environment, with no extra, and say what takes the room.

It then runs the demo and a report there, to show that the main job needs nothing more.
"""

import subprocess
import sys
import venv
from importlib.metadata import distributions
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parent.parent
LARGEST = 15


def megabytes(paths: list[Path]) -> float:
    return sum(path.stat().st_size for path in paths if path.is_file()) / 1e6


def main() -> None:
    with TemporaryDirectory() as scratch:
        venv.create(scratch, with_pip=True)
        python = Path(scratch, "Scripts" if sys.platform == "win32" else "bin", "python")

        def run(*arguments: object) -> None:
            command = [python, "-I", "-m", *map(str, arguments)]
            subprocess.run(command, cwd=scratch, check=True, stdout=subprocess.DEVNULL)

        run("pip", "install", "--constraint", ROOT / "constraints.txt", ROOT)
        site = next(Path(scratch).rglob("site-packages"))
        sizes = {
            each.name: megabytes([site / file for file in each.files or ()])
            for each in distributions(path=[str(site)])
        }
        for name in sorted(sizes, key=sizes.__getitem__, reverse=True)[:LARGEST]:
            print(f"{name:20}{sizes[name]:6.0f} MB")
        print(f"{'All, without pip':20}{sum(sizes.values()) - sizes['pip']:6.0f} MB")
        run("bywhom", "demo")
        run("bywhom", "report", "demo.db", "-o", "report.html")


if __name__ == "__main__":
    main()
