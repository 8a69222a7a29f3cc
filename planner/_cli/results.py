"""The commands that measure planning inputs, and plans, on real results."""

from collections.abc import Sequence
from typing import Any

import click

from .._analysis.pilots.estimating import estimate_with_notes
from .._catalog import ACCEPTED, INPUTS, in_group, taken_by
from .._catalog.declaration import Group
from .._errors import InputError
from .._planning import plan_format
from .._planning.overriding import for_a_pilot
from .._planning.plan import ask
from .._planning.scheme_findings import where_next
from .._planning.solving import attempt
from .._proposal.exporting import TABLE_FORMATS
from .._proposal.suffixes import suffix_of
from .._reading import account_of
from .._study.describing import result_of
from .._study.guide import USUAL
from .._wording.details import set_today
from .._wording.files import replaced_by_pilot
from .._wording.names import FLAGS
from .._wording.pilots import summary
from . import flags
from .documents import TABLE_OUTPUT, deliver_table
from .help import Command
from .output import progress_bar, show, show_json
from .questions import answer_flags, deliver, examples
from .reading import check_outputs, file_flags, read, reading_flags, reading_options

_PILOT_QUESTIONS = [question for question in ACCEPTED if question != "interval"]


def _question_for(inputs: dict[str, Any]) -> str:
    """The question that these inputs leave open."""
    if inputs.keys() & in_group(Group.SEARCH):
        return "cheapest"
    if "items" not in inputs and not {"clusters", "cluster_size"} <= inputs.keys():
        return "items"
    return "power" if inputs.keys() & {"gap", "margin"} else "gap"


def _pilot(
    files: Sequence[str],
    baseline: str | None,
    candidate: str | None,
    question: str | None,
    plan_file: str | None,
    **options: Any,
) -> None:
    saved = None if plan_file is None else plan_format.read(plan_file)
    results = read(files, options)
    show(account_of(results, FLAGS) + "\n", to_errors=options["as_json"])
    pilot, notes = estimate_with_notes(results, baseline, candidate, options["measure"])
    inputs = flags.typed_inputs(options, {"pilot": pilot})
    if not options["as_json"]:
        show(summary(pilot, (note.text(FLAGS) for note in notes)) + "\n")
    if saved is not None:
        question = question or (saved.question if saved.question in _PILOT_QUESTIONS else None)
        if question is None:
            raise InputError(
                f"{plan_file} plans one system's score, and a pilot plans a comparison. Leave --from out."
            )
        inputs, replaced = for_a_pilot(question, saved.given, inputs, pilot)
        if replaced:
            show(replaced_by_pilot(replaced).text(FLAGS) + "\n", to_errors=options["as_json"])
    asks = question or any(options[name] for name in ("save", "simulate", "allocation", "details"))
    if asks or inputs.keys() - {"strata"} or (inputs and (options["as_json"] or not pilot.stratum_items)):
        deliver(ask(question or _question_for(inputs), inputs | {"pilot": pilot}), options)
    elif options["as_json"]:
        show_json(pilot.to_dict())
    else:
        if (
            pilot.is_history
            and not pilot.stratum_items
            and (today := attempt("gap", {"pilot": pilot, "items": pilot.items}, USUAL))
        ):
            show(str(set_today(pilot.items, 1, result_of(today, today), None)))
        if len(pilot.stratum_items) > 1 and pilot.measure == "mean":
            show(where_next(inputs | {"pilot": pilot}).text(FLAGS))
        show(
            "For a plan, add the smallest gap that you care about, such as --gap "
            + ("5%." if pilot.sd_diff is None or pilot.measure != "mean" else f"{pilot.sd_diff / 4:.1g}.")
        )


def _backtest(folder: str, cases: int, trials: int, seed: int, plot: str | None, **options: Any) -> None:
    from .._backtest.plot import plot_format, save_plot
    from .._backtest.running import backtest

    # A mistyped name should cost a moment, not the minutes that the run takes.
    if plot is not None:
        plot_format(plot)
    if options["output"] is not None:
        suffix_of(options["output"], TABLE_FORMATS, "table")
    check_outputs([folder], options["output"], plot)
    with progress_bar() as progress:
        result = backtest(
            folder, cases, trials, seed, reading_options(options), flags.typed_inputs(options, {}), progress
        )
    deliver_table(result, options["output"], options["as_json"])
    if plot is not None:
        save_plot(result, plot)


_PILOT_EXAMPLES = examples(
    "pilot",
    "--example --gap 5%",
    "logs/ --gap 5% --save plan.toml",
    "scores.csv --baseline old --candidate new --items 500",
    "history.csv --gap 5%",
)
_PILOT_INPUTS = taken_by(*_PILOT_QUESTIONS)

COMMANDS = {
    "pilot": Command(
        "pilot",
        callback=_pilot,
        params=[
            *file_flags(),
            click.Option(
                ["--question"],
                type=click.Choice(_PILOT_QUESTIONS),
                help="By default, the one that your flags leave open.",
            ),
            flags.from_flag("Make this plan again, with the pilot's values in place of its own."),
            flags.measure_flag(),
            *reading_flags(),
            *flags.input_flags(_PILOT_INPUTS),
            *answer_flags(),
        ],
        help=f"Measure the inputs in a small run or in past results, and plan.\n\n{_PILOT_EXAMPLES}",
    ),
    "backtest": Command(
        "backtest",
        callback=_backtest,
        params=[
            click.Argument(["folder"]),
            click.Option(
                ["--cases"],
                default=200,
                show_default=True,
                help="Cases for the main group; other groups get a quarter.",
            ),
            click.Option(["--trials"], default=20_000, show_default=True, help="Evals drawn for each case."),
            click.Option(["--seed"], default=0, show_default=True, help="The random seed."),
            click.Option(
                ["--plot"], metavar="FILE", help="Plot planned against observed power: .png, .svg or .pdf."
            ),
            *flags.input_flags(name for name, spec in INPUTS.items() if spec.guides),
            *reading_flags(),
            flags.output_flag(TABLE_OUTPUT),
            flags.json_flag(),
        ],
        help=(
            "Check how well plans come true on a folder of results.\n\n"
            "Each file with several systems, and each subfolder, is a benchmark; files with one system each "
            f"make up another.\n\n{examples('backtest', 'results/ --plot backtest.png')}"
        ),
    ),
}
