"""Help with its options under headings."""

from collections import defaultdict

import click

from .._catalog import INPUTS
from .._catalog.declaration import Group

OWN, OUTPUT, READING = (
    "Options",
    "Output",
    "How to read the files (only where a message asks, or to add a column)",
)
_GROUPS = {
    Group.MAIN: "The question",
    Group.RUNS: "Repeated runs",
    Group.CLUSTERS: "Related items",
    Group.STRATA: "Strata",
    Group.PROMPTS: "Several prompts",
    Group.JUDGE: "A judge beside people",
    Group.TEST: "Power and test",
    Group.GRADING: "Imperfect grading",
    Group.COSTS: "Costs",
    Group.SEARCH: "The search for the cheapest",
    Group.OTHER: "Other inputs",
}
_ORDER = (OWN, _GROUPS[Group.MAIN], OUTPUT, *_GROUPS.values(), READING)


class OutputOption(click.Option):
    """Says what to print or write."""


class ReadingOption(click.Option):
    """Says how to read result files."""


def _heading(option: click.Parameter) -> str:
    if isinstance(option, ReadingOption):
        return READING
    if isinstance(option, OutputOption) or option.name == "help":
        return OUTPUT
    return _GROUPS[INPUTS[option.name].group] if option.name in INPUTS else OWN


class Command(click.Command):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections = defaultdict(list)
        for option in self.get_params(ctx):
            if record := option.get_help_record(ctx):
                sections[_heading(option)].append(record)
        for heading in sorted(sections, key=_ORDER.index):
            with formatter.section(heading):
                formatter.write_dl(sections[heading], col_max=26)
