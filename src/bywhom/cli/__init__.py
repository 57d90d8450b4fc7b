"""The command line. Each command calls the library and prints what comes back."""

import atexit
import errno
import gc
import io
import os
import sys
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from bywhom.cli import adding, asking, checking, correcting, learning, studying
from bywhom.cli.groups import with_groups
from bywhom.cli.options import Command
from bywhom.cli.output import warn
from bywhom.cli.wildcards import expanding_paths
from bywhom.errors import BywhomError
from bywhom.version import VERSION


class _Commands(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        """A reader such as `head` may have seen enough. Typer would take that for a failure."""
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except OSError as error:
            on_windows = sys.platform == "win32" and error.errno == errno.EINVAL
            if not isinstance(error, BrokenPipeError) and (error.filename or not on_windows):
                raise
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return None


app = typer.Typer(
    cls=_Commands,
    help="Turn a news archive into a record of people: who each one is, what they said, "
    "and whom they praise or blame. To try it: bywhom demo",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
for area in (adding, asking, studying, checking, correcting, learning):
    for command in area.commands.registered_commands:
        command.cls = Command
        command.callback = command.callback and with_groups(command.callback)
        if sys.platform == "win32":
            command.callback = command.callback and expanding_paths(command.callback)
    app.add_typer(area.commands)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"bywhom {VERSION}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True),
    ] = False,
) -> None:
    pass


def main(arguments: list[str] | None = None) -> None:
    atexit.register(gc.freeze)  # the collections at exit would take a fifth of a question's time
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Windows gives a pipe the local code page
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        app(arguments, prog_name="bywhom", windows_expand_args=False)
    except BywhomError as error:
        warn(f"Error: {error}")
        sys.exit(1)
    except UnicodeEncodeError as error:
        warn(f"Error: {error.object[:200]!r} is not valid text. Set your terminal to UTF-8.")
        sys.exit(1)
    except OSError as error:
        warn(f"Error: {error}. Check the name, your permissions and the free space.")
        sys.exit(1)
