"""What Ctrl-C does. This is imported first of all, so it imports next to nothing."""

import os
import signal

INTERRUPTED = 130


def exit_on_interrupt() -> None:
    """For the start: nothing needs clearing up yet, and an interrupted import may raise any error, or swallow it."""
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, _exit)


def unwind_on_interrupt() -> None:
    """For the work, which has files and processes to clear up."""
    if signal.getsignal(signal.SIGINT) is _exit:
        signal.signal(signal.SIGINT, signal.default_int_handler)


def _exit(*_: object) -> None:
    os._exit(INTERRUPTED)
