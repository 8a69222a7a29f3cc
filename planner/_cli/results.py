"""The commands that read result files."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from .._analysis.estimating import estimate_with_notes
from .._analysis.example import EXAMPLE_PILOT
from .._catalog import ACCEPTED, INPUTS, in_group, taken_by
from .._catalog.declaration import Group
from .._errors import InputError
from .._files import FilePath, check_not_input, protect
from .._planning.plan import Plan, ask, taken_in
from .._planning.plan_file import load
from .._planning.plan_format import record_look
from .._planning.solving import attempt
from .._proposal.exporting import TABLE_FORMATS
from .._proposal.suffixes import suffix_of
from .._reading import LIST_OPTIONS, READ_OPTIONS, Results, account_of, files_of, read_results
from .._study.describing import result_of
from .._study.guide import USUAL
from .._wording.details import set_today
from .._wording.looks import needs_looks
from .._wording.names import FLAGS, flag_of
from .._wording.pilots import summary
from . import flags
from .documents import TABLE_OUTPUT, deliver_table
from .output import progress_bar, show, show_json
from .questions import answer_flags, deliver, examples

_PILOT_QUESTIONS = [question for question in ACCEPTED if question != "interval"]


def _reading_flags() -> list[click.Parameter]:
    return [
        click.Option(
            [flag_of(name)],
            metavar="NAME",
            multiple=name in LIST_OPTIONS,
            help=text + " Repeat for several." * (name in LIST_OPTIONS),
        )
        for name, text in READ_OPTIONS.items()
    ]


def _file_flags() -> list[click.Parameter]:
    return [
        click.Argument(["files"], nargs=-1, metavar="FILE…"),
        click.Option(
            ["--example"], is_flag=True, help="Read a small simulated example instead of your files."
        ),
        click.Option(["--baseline"], metavar="NAME", help="The system to compare against."),
        click.Option(["--candidate"], metavar="NAME", help="The system that might replace it."),
    ]


def _reading_options(options: dict[str, Any]) -> dict[str, Any]:
    return {name: options[name] or None for name in READ_OPTIONS}


def _check_outputs(files: Sequence[FilePath], *outputs: str | None) -> None:
    """Before the work; and also for a folder's files that the reading would pass over."""
    if existing := [output for output in outputs if output and Path(output).expanduser().exists()]:
        protect(files_of(files))
        for output in existing:
            check_not_input(output)


def _read(files: Sequence[str], options: dict[str, Any], with_notes: bool = True) -> Results:
    if bool(files) == options["example"]:
        raise InputError("Name the result files or their folder; or, with no files, try --example.")
    _check_outputs(files or [EXAMPLE_PILOT], options.get("output"), options.get("save"))
    with progress_bar() as progress:
        results = read_results(files or EXAMPLE_PILOT, progress=progress, **_reading_options(options))
    show(account_of(results, FLAGS, with_notes) + "\n", to_errors=options["as_json"])
    return results


def _question_for(inputs: dict[str, Any]) -> str:
    """The question that these inputs leave open."""
    if inputs.keys() & in_group(Group.SEARCH):
        return "cheapest"
    if "items" not in inputs and not {"clusters", "cluster_size"} <= inputs.keys():
        return "items"
    return "power" if inputs.keys() & {"gap", "margin"} else "gap"


def _pilot(
    files: Sequence[str], baseline: str | None, candidate: str | None, question: str | None, **options: Any
) -> None:
    pilot, notes = estimate_with_notes(_read(files, options), baseline, candidate)
    inputs = flags.typed_inputs(options, {"pilot": pilot})
    if not options["as_json"]:
        show(summary(pilot, (note.text(FLAGS) for note in notes)) + "\n")
    if inputs or question or options["save"] or options["simulate"]:
        deliver(ask(question or _question_for(inputs), inputs | {"pilot": pilot}), options)
    elif options["as_json"]:
        show_json(pilot.to_dict())
    else:
        if pilot.is_history and (today := attempt("gap", {"pilot": pilot, "items": pilot.items}, USUAL)):
            show(str(set_today(pilot.items, 1, result_of(today, today), None)))
        show(
            "For a plan, add the smallest gap that you care about, such as --gap "
            + ("5%." if pilot.sd_diff is None else f"{pilot.sd_diff / 4:.1g}.")
        )


def _compare(
    files: Sequence[str], baseline: str | None, candidate: str | None, plan_file: str | None, **options: Any
) -> None:
    from .._analysis.comparing import compare

    plan = None if plan_file is None else load(plan_file)
    if plan is not None and not isinstance(plan, Plan):
        raise InputError(f"{plan_file} plans one system's interval, not a comparison. Leave --from out.")
    # A comparison that is printed repeats the reader's notes under its tables.
    results = _read(files, options, with_notes=options["as_json"] or options["output"] is not None)
    # A graded score's scale decides whether a margin of 5% makes sense.
    scale = {"sd_diff": float(results.scores["mean"].abs().max())} if results.graded else {}
    comparison = compare(results, plan, baseline, candidate=candidate, **flags.typed_inputs(options, scale))
    deliver_table(comparison, options["output"], options["as_json"])


def _next(
    plan_file: str, files: Sequence[str], baseline: str | None, candidate: str | None, **options: Any
) -> None:
    from .._analysis.looks import next_batch, verdict_at

    plan = load(plan_file)
    if not isinstance(plan, Plan) or plan.looks == 1:
        raise InputError(needs_looks())
    look = next_batch(
        _read(files, options, with_notes=options["as_json"]), plan, baseline, candidate=candidate
    )
    record_look(plan_file, taken_in(look.plan))
    if options["as_json"]:
        show_json(look.to_dict())
    else:
        show(verdict_at(look).text(FLAGS))
    if look.number > len(plan.looks_taken):
        show(f"Recorded look {look.number} in {plan_file}.", to_errors=True)


def _backtest(folder: str, cases: int, trials: int, seed: int, plot: str | None, **options: Any) -> None:
    from .._backtest.plot import plot_format, save_plot
    from .._backtest.running import backtest

    # A mistyped name should cost a moment, not the minutes that the run takes.
    if plot is not None:
        plot_format(plot)
    if options["output"] is not None:
        suffix_of(options["output"], TABLE_FORMATS, "table")
    _check_outputs([folder], options["output"], plot)
    with progress_bar() as progress:
        result = backtest(
            folder, cases, trials, seed, _reading_options(options), flags.typed_inputs(options, {}), progress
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
_COMPARE_EXAMPLES = examples(
    "compare",
    "--example",
    "logs/ --from plan.toml --baseline old -o results.docx",
    "scores.csv --goal non-inferiority --margin 3% --baseline large",
)
_PILOT_INPUTS = taken_by(*_PILOT_QUESTIONS)

COMMANDS = {
    "pilot": click.Command(
        "pilot",
        callback=_pilot,
        params=[
            *_file_flags(),
            click.Option(
                ["--question"],
                type=click.Choice(_PILOT_QUESTIONS),
                help="By default, the one that your flags leave open.",
            ),
            *_reading_flags(),
            *flags.input_flags(_PILOT_INPUTS),
            *answer_flags(),
        ],
        help=f"Measure the inputs in a small run or in past results, and plan.\n\n{_PILOT_EXAMPLES}",
    ),
    "next": click.Command(
        "next",
        callback=_next,
        params=[
            click.Argument(["plan_file"], metavar="PLAN.toml"),
            *_file_flags(),
            *_reading_flags(),
            flags.json_flag(),
        ],
        help=(
            "After a batch: stop, or label how many more?\n\nGive all the results so far, and a "
            "plan made with "
            "--looks. The look is recorded in its "
            f"file.\n\n{examples('next', 'plan.toml logs/ --baseline old')}"
        ),
    ),
    "compare": click.Command(
        "compare",
        callback=_compare,
        params=[
            *_file_flags(),
            flags.from_flag("Analyse as this plan file planned; flags override it."),
            *_reading_flags(),
            *flags.input_flags(taken_by("compare")),
            flags.output_flag(TABLE_OUTPUT),
            flags.json_flag(),
        ],
        help=f"Analyse a finished run with the test that was planned.\n\n{_COMPARE_EXAMPLES}",
    ),
    "backtest": click.Command(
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
            *_reading_flags(),
            flags.output_flag(TABLE_OUTPUT),
            flags.json_flag(),
        ],
        help=(
            "Check how well plans come true on a folder of "
            "results.\n\nEach file with several systems, and each "
            "subfolder, is a benchmark; files with one system each make up "
            f"another.\n\n{examples('backtest', 'results/ --plot backtest.png')}"
        ),
    ),
}
