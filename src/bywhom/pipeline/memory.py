"""How much memory this process and its workers may still take."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

import psutil

# The limit, the use, and the line of memory.stat that counts cached files, which can be given up.
_CGROUP_V2 = ("memory.max", "memory.current", "inactive_file")
_CGROUP_V1 = ("memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file")


def available_memory(root: Path = Path("/")) -> int:
    """psutil knows only the host, but a container or a batch job is killed at its own limit."""
    room = [psutil.virtual_memory().available]
    for folder, (limit, used, cached) in _control_groups(root):
        with suppress(OSError, ValueError):  # a group without a limit has no file, or says "max"
            room.append(int((folder / limit).read_bytes()))
            room[-1] -= int((folder / used).read_bytes())
            counts = dict(map(str.split, (folder / "memory.stat").read_text("ascii").splitlines()))
            room[-1] += int(counts.get(cached, 0))
    return max(0, min(room))


def _control_groups(root: Path) -> Iterator[tuple[Path, tuple[str, str, str]]]:
    """Ours and all those above it. In a container, only the topmost may be there to see."""
    try:
        lines = (root / "proc/self/cgroup").read_text("utf-8", "replace").splitlines()
    except OSError:
        return
    for line in lines:
        _, controllers, name = line.split(":", 2)
        if not controllers or "memory" in controllers.split(","):
            mount, files = ("memory", _CGROUP_V1) if controllers else ("", _CGROUP_V2)
            group = PurePosixPath(name.lstrip("/"))
            for each in (group, *group.parents):
                yield root / "sys/fs/cgroup" / mount / each, files
