"""What the commands print."""

import errno
import json
import re
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TextIO

import click

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def show(text: str, to_errors: bool = False) -> None:
    """Prose, wrapped to a terminal; in a pipe or a file each sentence stays on its line."""
    # Users' text must not be able to drive the terminal.
    lines = _CONTROLS.sub(lambda found: repr(found[0])[1:-1], text).split("\n")
    if _is_terminal(sys.stderr if to_errors else sys.stdout):
        width = min(shutil.get_terminal_size().columns, 110)
        lines = [
            textwrap.fill(
                line,
                width,
                subsequent_indent="  " * line.startswith(("- ", "Note", "Assumed")),
                break_on_hyphens=False,
                break_long_words=False,
            )
            for line in lines
        ]
    emit("\n".join(lines), to_errors)


def emit(text: str, to_errors: bool = False) -> None:
    if to_errors:
        with suppress(OSError):  # there is nowhere left to say so
            click.echo(text, err=True)
    elif sys.stdout is None:
        raise OSError(errno.EBADF, "standard output is closed")
    else:
        click.echo(text)


def _is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty()


def show_json(data: Any) -> None:
    emit(json.dumps(data, indent=2, allow_nan=False))


@contextmanager
def progress_bar() -> Iterator[Callable[[float, str], None] | None]:
    """A bar on standard error, if that is a terminal."""
    if not _is_terminal(sys.stderr):
        yield None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn(),
        TimeRemainingColumn(),
    )
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=1)
        yield lambda done, what: bar.update(task, completed=done, description=_CONTROLS.sub("", what))
