"""The `planner` command."""

import importlib
import io
import os
import sys

import click

from .._version import VERSION
from .stopping import clear_endings

# Each command's module is imported only when it is needed, which keeps a cold start short.
_STAGES = {
    "Plan, before you label": {
        **dict.fromkeys(
            ("power", "items", "gap", "runs", "clusters", "prompts", "cheapest", "interval"), "questions"
        ),
        "table": "documents",
        "report": "documents",
        "app": "serving",
    },
    "Measure, in results that you have": {"pilot": "results", "audit": "auditing", "backtest": "results"},
    "Decide, after a run": dict.fromkeys(("compare", "gate", "next"), "deciding"),
}
_HOMES = {name: home for stage in _STAGES.values() for name, home in stage.items()}


class _Commands(click.Group):
    # Click itself would exit with 1 for a closed pipe or Ctrl-C, so these catch them first.
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with clear_endings():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        with clear_endings():
            return super().invoke(ctx)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_HOMES)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, _HOMES))
        for stage, names in _STAGES.items():
            commands = ((name, self.get_command(ctx, name)) for name in names)
            with formatter.section(stage):
                formatter.write_dl(
                    [(name.ljust(width), each.get_short_help_str(90)) for name, each in commands if each]
                )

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
  planner compare logs/                    which system should we choose?
  planner app                              sliders in the browser""",
)
@click.version_option(VERSION, message="eval-planner %(version)s")
def _planner() -> None:
    """How many items, runs and clusters does it take to tell two models apart?"""


def main() -> None:
    """Exit status: 0 for an answer, 1 if no size will do, 2 for bad input, or too little space or memory."""
    # The arrays here are small, so threads for linear algebra would only slow the start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # If pyarrow is installed, pandas uses it, and its own allocator reserves a gigabyte of any memory limit.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    _planner(prog_name="planner")
