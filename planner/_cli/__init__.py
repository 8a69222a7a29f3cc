"""The `planner` command."""

import importlib
import io
import os
import sys

import click

from .._errors import InputError, Unreachable
from .._version import VERSION
from .._wording.names import FLAGS

# Each command's module is imported only when it is needed, which keeps a cold start short.
_HOMES = {
    "power": "questions",
    "items": "questions",
    "runs": "questions",
    "clusters": "questions",
    "gap": "questions",
    "cheapest": "questions",
    "interval": "questions",
    "table": "documents",
    "report": "documents",
    "pilot": "results",
    "compare": "results",
    "backtest": "results",
    "app": "serving",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_HOMES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _HOMES:
            return None
        command: click.Command = importlib.import_module(f".{_HOMES[cmd_name]}", __name__).COMMANDS[cmd_name]
        return command


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    epilog="""\b
Examples:
  planner power --items 200 --gap 10%      can 200 items resolve 10 points?
  planner items --gap 5% --accuracy 80%    how many items should we label?
  planner pilot logs/ --gap 5%             plan from a small run
  planner table items -o sizes.docx        a table for a proposal
  planner app                              sliders in the browser""",
)
@click.version_option(VERSION, message="eval-planner %(version)s")
def _planner() -> None:
    """How many items, runs and clusters does it take to tell two models apart?"""


def main() -> None:
    """Exit status: 0 for an answer, 1 if no size will do, 2 for bad input."""
    # The arrays here are small, so threads for linear algebra would only slow the start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        _planner(prog_name="planner")
    except (InputError, Unreachable) as error:
        from .output import show

        lead = "Error" if isinstance(error, InputError) else "Out of reach"
        show(f"{lead}: {error.finding.text(FLAGS)}", to_errors=True)
        sys.exit(2 if isinstance(error, InputError) else 1)
