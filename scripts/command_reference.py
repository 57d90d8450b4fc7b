"""Print docs/commands.md, from the commands' own help."""

import re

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
| `BYWHOM_SPACY_MODEL` | A folder that holds `en_core_web_md` 3.8.0, for a machine that is offline |
| `BYWHOM_CACHE` | Where that model is downloaded to, instead of your user cache |
| `BYWHOM_PARSE_CACHE` | A folder to keep parses in, for training and scoring repeatedly |
"""


def section(name, command) -> str:
    arguments = [p for p in command.params if p.param_type_name == "argument"]
    usage = " ".join(["bywhom", name, *(p.metavar or p.name.upper() for p in arguments)])
    lines = [f"## {name}", "", f"    {usage}", "", command.help, ""]
    lines += ["| Argument | Meaning |", "| --- | --- |"]
    context = command.make_context(name, [], resilient_parsing=True)
    for parameter in command.params:
        label, meaning = (cell.replace("|", "\\|") for cell in parameter.get_help_record(context))
        label = re.sub(r" <(?![\w\\]+\|).*", "", label)  # of the types, only choices tell anything
        lines.append(f"| `{label}` | {meaning.partition('  [')[0]} |")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    commands = get_command(app).commands
    print("\n".join([INTRODUCTION, *(section(*item) for item in commands.items())]), end="")
