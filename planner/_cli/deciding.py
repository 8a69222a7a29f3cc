"""The commands that say what to do with a run's results."""

import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from .._analysis.comparing import compare
from .._analysis.designs.choosing import DESIGN_KEYWORDS, planned_measure
from .._analysis.designs.permuted import PERMUTATION
from .._analysis.gate_result import markdown_of
from .._analysis.gating import gate
from .._analysis.looks import next_batch
from .._catalog import taken_by
from .._errors import InputError
from .._inputs.strata import parse_weights
from .._inputs.typed import parse_share, parse_typed
from .._planning.plan import Interval, Plan, study_of, taken_in
from .._planning.plan_file import load
from .._planning.plan_format import record_look
from .._proposal.exporting import REPORT_FORMATS, TABLE_FORMATS, lead_of
from .._proposal.reports import save_report
from .._proposal.suffixes import suffix_of
from .._reading import Results
from .._wording.bound_gates import plan_is_a_bound
from .._wording.looks import needs_looks
from .._wording.names import FLAGS
from .._wording.verdict import verdict_at
from . import flags
from .documents import TABLE_OUTPUT, deliver_table
from .help import Command, OutputOption
from .output import emit, show, show_json
from .questions import examples
from .reading import answer_first, file_flags, reading_flags

_GATE_STATUS = {"pass": 0, "fail": 1, "inconclusive": 3}


def _plan_in(plan_file: str | None) -> Plan | None:
    plan = None if plan_file is None else load(plan_file)
    if plan is not None and not isinstance(plan, Plan):
        if study_of(plan).has_bound:
            raise InputError(plan_is_a_bound())
        raise InputError(
            f"{plan_file} plans one system's interval, not a comparison. Give another plan file."
        )
    return plan


def _typed(options: dict[str, Any], results: Results, plan: Plan | Interval | None) -> dict[str, Any]:
    # A graded score's scale decides whether a margin of 5% makes sense.
    measure = options.get("measure") or planned_measure(plan if isinstance(plan, Plan) else None)
    has_scale = results.graded and measure.strip().lower() == "mean"
    scale = {"sd_diff": float(results.scores["mean"].abs().max())} if has_scale else {}
    own = {name: options[name] for name in DESIGN_KEYWORDS if options.get(name) is not None}
    if "weights" in own:
        own["weights"] = parse_weights(own["weights"])
    if options.get("test") and [each.strip().lower() for each in options["test"]] == [PERMUTATION]:
        options, own["test"] = options | {"test": ()}, PERMUTATION
    return flags.typed_inputs(options, scale) | own


def _costs(typed: Sequence[str]) -> dict[str, float] | None:
    """A system's name may hold a comma or an equals sign, so each entry ends at its amount."""
    costs: dict[str, float] = {}
    for text in typed:
        entries = re.findall(r"(.+?)=\s*(\$?[\d.][\d.e+-]*)\s*(?:,|$)", text)
        if not entries or not text.rstrip(" ,").endswith(entries[-1][1]):
            raise InputError(
                f"--costs {text!r} must give each system's cost per run, such as old=0.02,new=0.005."
            )
        for name, amount in entries:
            if name.strip() in costs:
                raise InputError(f"--costs gives {name.strip()!r} twice. Keep one.")
            costs[name.strip()] = parse_typed({"cost_per_run": [amount]}, {})["cost_per_run"][0]
    return costs or None


def _compare(
    files: Sequence[str], baseline: str | None, candidate: str | None, plan_file: str | None, **options: Any
) -> None:
    plan, costs, memo = _plan_in(plan_file), _costs(options["costs"]), options["report"]
    for path, formats, kind in (
        (memo, REPORT_FORMATS, "report"),
        (options["output"], TABLE_FORMATS, "table"),
    ):
        if path is not None:
            suffix_of(path, formats, kind)
    if memo is not None and options["output"] and Path(memo).resolve() == Path(options["output"]).resolve():
        raise InputError(f"--report and --output both name {memo}. Give each a file of its own.")
    with answer_first(files, options) as results:
        shown = {"costs": costs, "all_pairs": options["all_pairs"]}
        comparison = compare(
            results, plan, baseline, candidate=candidate, **shown, **_typed(options, results, plan)
        )
        if options["output"] is not None and not options["as_json"]:
            show("\n".join(lead_of(comparison, FLAGS)))
        deliver_table(comparison, options["output"], options["as_json"])
        if memo is not None:
            save_report(comparison, memo, FLAGS)
            show(f"Saved the memo to {memo}.", to_errors=True)


def _next(
    plan_file: str, files: Sequence[str], baseline: str | None, candidate: str | None, **options: Any
) -> None:
    plan = _plan_in(plan_file)
    if plan is None or plan.looks == 1:
        raise InputError(needs_looks())
    with answer_first(files, options) as results:
        look = next_batch(results, plan, baseline, candidate=candidate, **_typed(options, results, plan))
        record_look(plan_file, taken_in(look.plan))
        if options["as_json"]:
            show_json(look.to_dict())
        else:
            show(verdict_at(look).text(FLAGS))
    if look.number > len(plan.looks_taken):
        show(f"Recorded look {look.number} in {plan_file}.", to_errors=True)


def _gate(files: Sequence[str], plan_file: str | None, max_missing: str, **options: Any) -> None:
    if options["as_json"] and options["markdown"]:
        raise InputError("--json and --markdown both say what to print. Keep one.")
    plan = None if plan_file is None else load(plan_file)
    pair = {name: options[name] for name in ("baseline", "candidate")}
    limit = parse_share("max_missing", max_missing)
    with answer_first(files, options) as results:
        result = gate(results, max_missing=limit, plan=plan, **pair, **_typed(options, results, plan))
        if options["as_json"]:
            show_json(result.to_dict())
        elif options["markdown"]:
            emit(markdown_of(verdict_at(result), FLAGS).rstrip())
        else:
            show(verdict_at(result).text(FLAGS))
    sys.exit(_GATE_STATUS[result.outcome])


def _design_flags() -> list[click.Parameter]:
    return [
        click.Option(
            ["--weights"],
            metavar="NAME=WEIGHT,…",
            help="Each stratum's weight, such as billing=60%,legal=40%. [default: the plan's, or by items]",
        ),
        click.Option(
            ["--measure"], metavar="NAME", help=f"{flags.measure_flag().help}  [default: the plan's, or mean]"
        ),
    ]


def _test_flags() -> list[click.Parameter]:
    """Only `compare` has the permutation test: it cannot be planned."""
    found = flags.input_flags(taken_by("compare"))
    (test,) = (flag for flag in found if flag.name == "test")
    test.metavar = f"{test.metavar}|{PERMUTATION}"
    return found


_COMPARE_EXAMPLES = examples(
    "compare",
    "--example",
    "logs/ --from plan.toml --baseline old --report memo.docx",
    "scores.csv --costs large=0.02,small=0.004",
    "scores.csv --goal non-inferiority --margin 3% --baseline large",
    "scores.csv --stratum-column topic --weights billing=60%,legal=40%",
    "predictions.csv --truth-column label --measure f1 --test permutation",
)
_GATE_EXAMPLES = examples(
    "gate",
    "results.csv --baseline main --margin 3%",
    "logs/ --baseline main --from plan.toml --markdown",
    "harmful.csv --below 1%",
)

COMMANDS = {
    "next": Command(
        "next",
        callback=_next,
        params=[
            click.Argument(["plan_file"], metavar="PLAN.toml"),
            *file_flags(),
            *flags.input_flags(["lower_is_better"]),
            *reading_flags(),
            flags.json_flag(),
        ],
        help=(
            "After a batch: stop, or label how many more?\n\n"
            "Give all the results so far, and a plan made with --looks. The look is recorded in its file.\n\n"
            f"{examples('next', 'plan.toml logs/ --baseline old')}"
        ),
    ),
    "compare": Command(
        "compare",
        callback=_compare,
        params=[
            *file_flags(),
            flags.from_flag("Analyse as this plan file planned; flags override it."),
            click.Option(
                ["--costs"], metavar="NAME=AMOUNT,…", multiple=True, help="Each system's cost per run."
            ),
            OutputOption(["--report"], metavar="FILE", help="Write a decision memo: .docx, .html or .md."),
            OutputOption(["--all-pairs"], is_flag=True, help="Show every pair, not just those that matter."),
            *_design_flags(),
            click.Option(
                ["--fresh"],
                metavar="STRATUM",
                help="One that cannot have leaked, to check the others against.",
            ),
            *reading_flags(),
            *_test_flags(),
            flags.output_flag(TABLE_OUTPUT),
            flags.json_flag(),
        ],
        help=f"Say which system to choose, by the test that was planned.\n\n{_COMPARE_EXAMPLES}",
    ),
    "gate": Command(
        "gate",
        callback=_gate,
        params=[
            *file_flags(),
            flags.from_flag("Take the margin or bound, and the test, from this plan file."),
            *flags.input_flags(["margin", "below", "above", "lower_is_better", "alpha"]),
            click.Option(
                ["--max-missing"],
                metavar="SHARE",
                default="2%",
                show_default=True,
                help="More unscored runs than this never pass.",
            ),
            *_design_flags(),
            *reading_flags(),
            OutputOption(["--markdown"], is_flag=True, help="Print a summary for a pull request."),
            flags.json_flag(),
        ],
        help=(
            "Pass a release that is no worse than a margin, or whose score is within a bound.\n\n"
            f"Exit status: 0 pass, 1 fail, 3 inconclusive, 2 bad input.\n\n{_GATE_EXAMPLES}"
        ),
    ),
}
