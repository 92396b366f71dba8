"""Ctrl-C in a process of our own: it is never lost, shows no traceback, and waits for no other thread."""

import _thread
import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from types import FrameType

INTERRUPTED = 130

_RETRY_SECONDS = 0.05


def run_interruptibly(program: Callable[[], int]) -> int:
    """The program's exit status. After Ctrl-C the program unwinds, and then the process ends here."""
    pressed = False
    report_unraisable = sys.unraisablehook

    def interrupt(number: int, frame: FrameType | None) -> None:
        nonlocal pressed
        pressed = True
        while frame and frame.f_code is not retry_if_lost.__code__:
            frame = frame.f_back
        if frame is None:
            raise KeyboardInterrupt
        _press_again()  # what the hook itself raises is dropped for good

    def retry_if_lost(lost: "sys.UnraisableHookArgs") -> None:
        # Python drops what is raised in a finalizer or a callback from C, and compiling runs a great many of those.
        if lost.exc_type is KeyboardInterrupt:
            _press_again()
        elif not pressed:
            report_unraisable(lost)

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:  # a background job ignores it
        signal.signal(signal.SIGINT, interrupt)
        sys.unraisablehook = retry_if_lost
    try:
        status = program()
    except BaseException:
        if not pressed:
            raise
        status = INTERRUPTED  # an interrupted import or compilation can fail with any error
    if pressed or status == INTERRUPTED:  # Ctrl-C is how `serve` succeeds
        with suppress(OSError, ValueError, KeyboardInterrupt):
            sys.stdout.flush()
        os._exit(status)  # an ordinary exit would wait for a thread that is compiling
    return status


def _press_again() -> None:
    def wait_and_press() -> None:
        time.sleep(_RETRY_SECONDS)
        _thread.interrupt_main()

    _thread.start_new_thread(wait_and_press, ())  # `threading` takes locks, which a signal handler must not
