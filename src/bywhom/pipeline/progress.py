"""Progress bars on standard error, and the time that each stage took."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich import progress as bars
from rich.console import Console
from rich.text import Text

Listener = Callable[[str, int, int | None], None]  # takes the stage, its done and its total

_LOG_SECONDS = 30


class _Rate(bars.ProgressColumn):
    def render(self, task: bars.Task) -> Text:
        return Text(f"{task.speed:,.1f}/s" if task.speed else "", style="progress.data.speed")


class Progress:
    def __init__(self, shown: bool | Listener) -> None:
        self._listener = shown if callable(shown) else lambda *_: None
        self._console = Console(stderr=True, quiet=callable(shown) or not shown)
        self.seconds: dict[str, float] = defaultdict(float)

    @contextmanager
    def stage(self, name: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
        """Gives a function to call with each amount done."""
        display = bars.Progress(
            "{task.description}",
            bars.BarColumn(),
            bars.MofNCompleteColumn(),
            _Rate(),
            bars.TimeRemainingColumn(),
            console=self._console,
            transient=True,
            refresh_per_second=4,
            redirect_stdout=False,
            disable=self._console.quiet or not self._console.is_terminal or total == 0,
        )
        task = display.add_task(name, total=total)
        began = logged = time.monotonic()

        def advance(amount: int) -> None:
            nonlocal logged
            display.advance(task, amount)
            self._listener(name, int(display.tasks[0].completed), total)
            # A log file cannot show a bar, so it gets a line now and then.
            if not self._console.is_terminal and time.monotonic() > logged + _LOG_SECONDS:
                self._console.print(display.get_renderable())
                logged = time.monotonic()

        self._listener(name, 0, total)
        if not display.disable:
            display.start()
        try:
            yield advance
        finally:
            if not display.disable:
                display.stop()
            self.seconds[name] += time.monotonic() - began
