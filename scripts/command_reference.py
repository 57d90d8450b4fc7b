"""Print docs/commands.md, from the commands' own help."""

import re
from collections import Counter

from typer.main import get_command

from bywhom.cli import app

INTRODUCTION = """\
# Commands

<!-- Written by `make reference` from the commands' own help. -->

Listings print a table of up to 50 rows, or every row with `--json` (one array) or `--csv`. Progress
and warnings go to standard error. [Asking questions](questions.md) explains filters and fields.

| Exit status | Meaning |
| --- | --- |
| 0 | Done, even if some records had no text or were not in English |
| 1 | The request failed, or a file or record could not be read or analysed; the rest went in |
| 2 | Wrong usage |
| 130 | Stopped by Ctrl-C |

| Variable | Meaning |
| --- | --- |
| `BYWHOM_PARSE_CACHE` | A folder to keep parses in, for training and scoring repeatedly |
"""


COMMON = 3  # a flag that this many commands describe alike is described once


def meanings(name, command) -> list[tuple[str, str]]:
    context = command.make_context(name, [], resilient_parsing=True)
    rows = []
    for parameter in command.params:
        label, meaning = (cell.replace("|", "\\|") for cell in parameter.get_help_record(context))
        label = re.sub(r" <(?![\w\\]+\|).*", "", label)  # of the types, only choices tell anything
        rows.append((label, meaning.partition("  [")[0]))
    return rows


def table(rows) -> str:
    lines = [f"| `{label}` | {meaning} |" for label, meaning in rows]
    return "\n".join(["| Argument | Meaning |", "| --- | --- |", *lines])


def section(name, command, common) -> str:
    arguments = [p for p in command.params if p.param_type_name == "argument"]
    usage = " ".join(["bywhom", name, *(p.metavar or p.name.upper() for p in arguments)])
    parts = [f"## {name}", f"    {usage}", command.help]
    rows = meanings(name, command)
    if own := [row for row in rows if row not in common]:
        parts.append(table(own))
    if flags := [row[0].split()[0] for row in rows if row in common and row[0].startswith("-")]:
        parts.append("Common flags: " + ", ".join(f"`{flag}`" for flag in flags) + ".")
    return "\n\n".join(parts)


if __name__ == "__main__":
    commands = get_command(app).commands
    uses = Counter(row for item in commands.items() for row in meanings(*item))
    usual = {label: meaning for (label, meaning), _ in reversed(uses.most_common())}
    common = [row for row in uses if uses[row] >= COMMON and usual[row[0]] == row[1]]
    sections = [section(name, command, common) for name, command in commands.items()]
    print(INTRODUCTION, "## Common arguments\n", sep="\n")
    print(table(common), *sections, sep="\n\n")
