"""How every command speaks and ends: UTF-8, one line for an error, and silence for a signal."""

import atexit
import gc
import io
import logging
import os
import signal
import sys
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from onoma import progress
from onoma.cli.terminal import printable
from onoma.errors import OnomaError, OnomaWarning, UsageError, interruptible

BAD_INPUT, BAD_USAGE, INTERRUPTED = 1, 2, 130


@contextmanager
def session() -> Iterator[None]:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if threading.current_thread() is threading.main_thread():
        _unwind_on_signals()
    _collect_garbage_seldom()
    try:
        with _messages(), progress.shown(sys.stderr.isatty()), interruptible():
            try:
                yield
            finally:
                sys.stdout.flush()
    except BrokenPipeError:
        _end_quietly()
    except SystemExit as ending:
        if isinstance(ending.__context__, BrokenPipeError):  # typer makes a failure of it.
            _end_quietly()
        raise
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except OnomaError as error:
        _say(f"error: {error}")
        sys.exit(BAD_USAGE if isinstance(error, UsageError) else BAD_INPUT)
    except OSError as error:
        _say(f"error: {error.filename or 'input or output'}: {error.strerror or error}")
        sys.exit(BAD_INPUT)


def _collect_garbage_seldom() -> None:
    """Documents hold no cycles, so looking for some among them, or on the way out, is time lost."""
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)


def _unwind_on_signals() -> None:
    """Leaving by an exception lets unfinished files be removed. `nohup` is still obeyed."""
    for number in signal.Signals:
        if number.name in ("SIGTERM", "SIGHUP") and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, lambda received, _: sys.exit(128 + received))


def _end_quietly() -> None:
    """The reader of our output has gone, which is its right; Python must not flush to it again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(0)


def _say(message: str) -> None:
    with suppress(UnicodeError):  # An ASCII locale gives us a UTF-8 file name as escaped bytes.
        message = message.encode(errors="surrogateescape").decode()
    print(printable(message), file=sys.stderr, flush=True)


class _Speaker(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        _say(record.getMessage())


@contextmanager
def _messages() -> Iterator[None]:
    """Send the library's warnings, and its news on the `onoma` logger, to standard error."""
    log, speaker = logging.getLogger("onoma"), _Speaker()
    log.setLevel(logging.INFO)
    log.addHandler(speaker)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("always", OnomaWarning)
            warnings.showwarning = lambda message, *_, **__: _say(f"warning: {message}")
            yield
    finally:
        log.removeHandler(speaker)
