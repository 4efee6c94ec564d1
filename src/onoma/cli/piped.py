"""A command that is given no file reads a pipe."""

import sys

from onoma.errors import UsageError
from onoma.files import STANDARD


def standard_input(instead: str = "a file") -> str:
    """Its name. At a terminal, waiting in silence would look like a hang."""
    if sys.stdin.isatty():
        raise UsageError(f"give {instead}, or pipe the input in")
    return STANDARD
