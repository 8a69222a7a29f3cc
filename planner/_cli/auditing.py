"""The command that asks whether a set would give the same ranking again."""

from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from typing import Any

import click

from .._analysis.auditing.audit import ITEM_FORMATS, items_file, with_items_in
from .._analysis.auditing.audits import audit
from .._errors import InputError
from .._files import write_whole
from .._inputs.strata import parse_weights
from .._inputs.typed import parse_share
from .._proposal.exporting import REPORT_FORMATS, TABLE_FORMATS, lead_of
from .._proposal.reports import save_report
from .._proposal.suffixes import suffix_of
from .._wording.names import FLAGS, flag_of
from . import flags
from .documents import TABLE_OUTPUT, deliver_table
from .help import Command, OutputOption
from .output import show
from .questions import examples
from .reading import answer_first, check_outputs, file_flags, reading_flags

_OUTPUTS = {
    "output": (TABLE_FORMATS, "table"),
    "report": (REPORT_FORMATS, "report"),
    "item_table": (ITEM_FORMATS, "table of items"),
}


def _labels(typed: Sequence[str]) -> list[str] | None:
    """A label may hold a comma if each has a flag of its own."""
    return (typed[0].split(",") if len(typed) == 1 else list(typed)) or None


def _audit(files: Sequence[str], reliability: str, difficulty: Sequence[str], **options: Any) -> None:
    paths = {name: options[name] for name in _OUTPUTS if options[name] is not None}
    for name, path in paths.items():
        suffix_of(path, *_OUTPUTS[name])
    for first, second in combinations(paths, 2):
        if Path(paths[first]).expanduser().resolve() == Path(paths[second]).expanduser().resolve():
            both = f"{flag_of(first)} and {flag_of(second)} both name {paths[first]}"
            raise InputError(f"{both}. Give each a file of its own.")
    check_outputs(files, options["item_table"])
    target, inputs = parse_share("reliability", reliability), flags.typed_inputs(options, {})
    weights = None if options["weights"] is None else parse_weights(options["weights"])
    with answer_first(files, options) as results:
        found = audit(
            results, target, _labels(difficulty), measure=options["measure"], weights=weights, **inputs
        )
        if "item_table" in paths:
            write_whole(paths["item_table"], items_file(found, Path(paths["item_table"]).suffix, FLAGS))
            found = with_items_in(found, Path(paths["item_table"]).name)
        if "output" in paths and not options["as_json"]:
            show("\n".join(lead_of(found, FLAGS)))
        deliver_table(found, options["output"], options["as_json"])
        if "item_table" in paths:
            show(f"Saved the items to {paths['item_table']}.", to_errors=True)
        if "report" in paths:
            save_report(found, paths["report"], FLAGS)
            show(f"Saved the report to {paths['report']}.", to_errors=True)


_EXAMPLES = examples(
    "audit",
    "results/ --report audit.docx",
    "scores.csv --reliability 0.95 --item-table items.xlsx",
    "scores.csv --stratum-column topic --difficulty-column level --difficulty easy,medium,hard",
)

COMMANDS = {
    "audit": Command(
        "audit",
        callback=_audit,
        params=[
            *(flag for flag in file_flags() if flag.name not in ("baseline", "candidate")),
            click.Option(
                ["--reliability"], metavar="SHARE", default="0.9", show_default=True, help="The one to reach."
            ),
            click.Option(
                ["--difficulty"],
                metavar="EASY,…,HARD",
                multiple=True,
                help="The labels in --difficulty-column, from easy to hard.",
            ),
            flags.measure_flag(),
            click.Option(
                ["--weights"], metavar="NAME=WEIGHT,…", help="Each stratum's weight. [default: by items]"
            ),
            *flags.input_flags(["lower_is_better", "alpha", "target_power", "title"]),
            OutputOption(["--item-table"], metavar="FILE", help="Write every item's figures: .csv or .xlsx."),
            OutputOption(["--report"], metavar="FILE", help="Write a report: .docx, .html or .md."),
            *reading_flags(),
            flags.output_flag(TABLE_OUTPUT),
            flags.json_flag(),
        ],
        help=f"Would this set give the same ranking again?\n\n{_EXAMPLES}",
    )
}
