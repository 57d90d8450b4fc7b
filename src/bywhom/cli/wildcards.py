"""What a Unix shell does to file names, for Windows, whose shells leave it to the program.

Typer would do it to every argument, and so turn `--about bridge*` into the name of a file.
"""

import glob
import os
from collections.abc import Callable
from functools import wraps
from pathlib import Path


def expanding_paths(command: Callable[..., object]) -> Callable[..., object]:
    @wraps(command)
    def run(**arguments: object) -> object:
        return command(**{name: _expanded(value) for name, value in arguments.items()})

    return run


def _expanded(value: object) -> object:
    if isinstance(value, list) and all(isinstance(item, Path) for item in value):
        return [match for path in value for match in _matches(_in_full(path))]
    return _in_full(value) if isinstance(value, Path) else value


def _in_full(path: Path) -> Path:
    return Path(os.path.expandvars(os.path.expanduser(path)))  # noqa: PTH111 ("~$a.docx" is a name)


def _matches(path: Path) -> list[Path]:
    if os.path.lexists(path):  # a file may be called "news [1].csv"
        return [path]
    found = glob.glob(str(path), recursive=True)  # noqa: PTH207 (Path.glob takes no absolute path)
    return sorted(map(Path, found)) or [path]
