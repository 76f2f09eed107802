"""Show a long job's progress, and let Ctrl-C end it cleanly."""

import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from inkherd.cli.output import plain, say

SECONDS_BETWEEN_LOG_LINES = 10


@contextmanager
def live_line() -> Iterator[Callable[[str], None]]:
    """One line on standard error that each call rewrites. In a log, it is printed now and then instead."""
    if not sys.stderr.isatty():
        logged_at = time.monotonic()

        def log(text: str) -> None:
            nonlocal logged_at
            if time.monotonic() - logged_at >= SECONDS_BETWEEN_LOG_LINES:
                logged_at = time.monotonic()
                say(text)

        yield log
        return

    from rich.console import Console
    from rich.text import Text

    with Console(stderr=True).status("") as status:
        yield lambda text: status.update(Text(plain(text)))


@contextmanager
def stop_on_interrupt() -> Iterator[threading.Event]:
    """An event that Ctrl-C or a TERM signal sets. A second one ends the process at once, which is also safe."""
    stop = threading.Event()

    def ask_to_stop(number: int, _frame: object) -> None:
        stop.set()
        signal.signal(number, signal.SIG_DFL)

    before = {number: signal.signal(number, ask_to_stop) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield stop
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
