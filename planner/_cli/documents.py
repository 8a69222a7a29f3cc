"""The commands that make tables and reports."""

from typing import Any

import click

from .._catalog import ACCEPTED, INPUTS
from .._errors import InputError
from .._files import write_whole
from .._inputs.checking import check_name
from .._inputs.typed import parse_typed
from .._planning import plan_format
from .._planning.overriding import overridden
from .._planning.plan_file import load, restore
from .._proposal.exporting import TABLE_FORMATS, as_file, as_text
from .._proposal.suffixes import suffix_of
from .._wording import tables
from .._wording.files import may_be_cut_short
from .._wording.names import FLAGS
from . import flags
from .help import Command
from .output import emit, show, show_json
from .questions import examples


def _axis_texts(question: str, side: str, text: str) -> tuple[str, list[str]]:
    name, _, values = text.partition("=")
    name = name.strip().removeprefix("--").replace("-", "_")
    typed = [value.strip() for value in values.split(",")]
    if not all(typed):
        raise InputError(
            f"--{side} {text!r} must name an input and its values, such as --{side} gap=2%,5%,10%."
        )
    check_name(question, name)
    if doubtful := [value for value in typed[1:] if len(value) == 3 and value.isdigit() and value[0] == "0"]:
        raise InputError(
            f"--{side} has the value {doubtful[0]}. Commas separate values here, so write 1000, not 1,000."
        )
    return name, typed


def _table(question: str, plan_file: str | None, output: str | None, as_json: bool, **options: Any) -> None:
    from .._proposal.tables import table, table_for

    saved = None if plan_file is None else plan_format.read(plan_file)
    known = {} if saved is None else saved.given
    if saved is not None and saved.ends_early:
        show(f"Note: {may_be_cut_short()}", to_errors=True)
    axes = {
        side: _axis_texts(question, side, options[side])
        for side in ("rows", "columns")
        if options[side] is not None
    }
    fixed = flags.typed_texts(options)
    for name, _ in axes.values():
        if name in fixed:
            raise InputError(tables.axis_is_fixed(name))
    values = parse_typed(fixed | dict(axes.values()), known)
    varied = {side: {name: values[name]} for side, (name, _) in axes.items()}
    changes = {name: values[name][0] for name in fixed}
    if saved is not None and not axes:
        result = table_for(restore(saved, changes=changes), question)
    else:
        inputs, dropped = overridden(question, known, changes | {name: None for name, _ in axes.values()})
        if dropped:
            show(
                f"Left out from the plan file, as not fitting this table: "
                f"{', '.join(map(FLAGS.of, dropped))}.",
                to_errors=True,
            )
        result = table(question, **varied, **inputs)
    deliver_table(result, output, as_json)


def deliver_table(result: Any, output: str | None, as_json: bool) -> None:
    if output is not None:
        write_whole(output, as_file(result, suffix_of(output, TABLE_FORMATS, "table"), FLAGS))
        show(f"Saved to {output}.", to_errors=True)
    if as_json:
        show_json(result.to_dict())
    elif output is None:
        emit(as_text(result, FLAGS))


def _report(plan: str, output: str) -> None:
    from .._proposal.reports import save_report

    save_report(load(plan), output, FLAGS)
    show(f"Saved to {output}.", to_errors=True)


TABLE_OUTPUT = "Write a file instead: .md, .html, .tex, .csv, .xlsx or .docx."
_TABLE_EXAMPLES = examples(
    "table",
    "items",
    "items --rows gap=2%,5%,10% --columns discordance=10%,20% -o sizes.docx",
    "power --rows clusters=20,40,80 --columns runs=1,3,5 --cluster-size 5 --gap 10%",
)

COMMANDS = {
    "table": Command(
        "table",
        callback=_table,
        params=[
            click.Argument(["question"], type=click.Choice(list(ACCEPTED))),
            click.Option(["--rows"], metavar="INPUT=A,B,…", help="The input that changes down the table."),
            click.Option(["--columns"], metavar="INPUT=A,B,…", help="The input that changes across it."),
            flags.output_flag(TABLE_OUTPUT),
            *flags.input_flags(INPUTS),
            flags.from_flag(),
            flags.json_flag(),
        ],
        help=(
            "Answer a question over one or two inputs, "
            f"as a table.\n\n{_TABLE_EXAMPLES}\n\n{flags.SHARES_HELP}"
        ),
    ),
    "report": Command(
        "report",
        callback=_report,
        params=[
            click.Argument(["plan"], metavar="PLAN.toml"),
            flags.output_flag("A .docx, .md or .html file.", True),
        ],
        help=(
            "Write a proposal section from a plan "
            f"file.\n\n{examples('report', 'plan.toml -o proposal.docx')}"
        ),
    ),
}
