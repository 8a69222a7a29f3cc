"""What the commands that read result files share."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from .._analysis.example import EXAMPLE_PILOT
from .._errors import InputError
from .._files import FilePath, check_not_input, protect
from .._reading import LIST_OPTIONS, READ_OPTIONS, Results, account_of, files_of, read_results
from .._wording.names import FLAGS, flag_of
from .help import ReadingOption
from .output import progress_bar, show


def reading_flags() -> list[click.Parameter]:
    return [
        ReadingOption(
            [flag_of(name)],
            metavar="NAME",
            multiple=name in LIST_OPTIONS,
            help=text + " Repeat for several." * (name in LIST_OPTIONS),
        )
        for name, text in READ_OPTIONS.items()
    ]


def file_flags() -> list[click.Parameter]:
    return [
        click.Argument(["files"], nargs=-1, metavar="FILE…"),
        click.Option(
            ["--example"], is_flag=True, help="Read a small simulated example instead of your files."
        ),
        click.Option(["--baseline"], metavar="NAME", help="The system to compare against."),
        click.Option(["--candidate"], metavar="NAME", help="The system that might replace it."),
    ]


def reading_options(options: dict[str, Any]) -> dict[str, Any]:
    return {name: options[name] or None for name in READ_OPTIONS}


def check_outputs(files: Sequence[FilePath], *outputs: str | None) -> None:
    """Before the work; and also for a folder's files that the reading would pass over."""
    if existing := [output for output in outputs if output and Path(output).expanduser().exists()]:
        protect(files_of(files))
        for output in existing:
            check_not_input(output)


def read(files: Sequence[str], options: dict[str, Any]) -> Results:
    if bool(files) == options["example"]:
        raise InputError("Name the result files or their folder; or, with no files, try --example.")
    check_outputs(files or [EXAMPLE_PILOT], *map(options.get, ("output", "save", "report")))
    with progress_bar() as progress:
        return read_results(files or EXAMPLE_PILOT, progress=progress, **reading_options(options))


@contextmanager
def answer_first(files: Sequence[str], options: dict[str, Any]) -> Iterator[Results]:
    """How the files were read follows the answer, which holds the reading's notes; or precedes an error."""
    results, for_programs = read(files, options), options["as_json"] or options.get("markdown", False)
    try:
        yield results
    except InputError:
        show(account_of(results, FLAGS) + "\n", to_errors=for_programs)
        raise
    with_notes = for_programs or options.get("output") is not None
    show("\n" * (not for_programs) + account_of(results, FLAGS, with_notes), to_errors=for_programs)
