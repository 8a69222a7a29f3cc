"""One command for each question."""

from functools import partial
from typing import Any

import click

from .._catalog import ACCEPTED, INPUTS
from .._errors import InputError
from .._planning.plan import Interval, Plan, ask, verdict_of
from .._wording.files import with_saved_inputs
from .._wording.names import FLAGS
from . import flags
from .help import Command, OutputOption
from .output import progress_bar, show, show_json

_HELP = {
    "power": (
        "Can this design resolve this gap?",
        "--items 200 --gap 10% --accuracy 75% --discordance 20%",
        "--items 200 --gap 10% --cluster-size 5 --icc 0.3 --simulate",
        "--items 50 --gap 0.5 --sd-diff 2",
    ),
    "items": (
        "How many items does it take?",
        "--gap 5% --accuracy 80%",
        "--gap 5% --cluster-size 4 --runs 3 --save plan.toml",
        "--goal non-inferiority --margin 3% --accuracy 85%",
        "--gap 5% --strata billing=90%,legal=10%:accuracy=60%:cost-per-item=12 --cost-per-item 4",
        "--gap 5% --judged 5000 --judge-agreement 85%",
    ),
    "runs": (
        "How many runs per item does it take?",
        "--items 200 --gap 8% --discordance 25% --flip-rate 15%",
    ),
    "clusters": (
        "How many clusters does it take?",
        "--gap 10% --cluster-size 5 --icc 0.3",
        "--gap 10% --items 400 --icc 0.3",
    ),
    "prompts": ("How many prompt templates does it take?", "--items 1000 --gap 5% --prompt-sd 2.5%"),
    "gap": ("What is the smallest improvement that this design resolves?", "--items 198 --accuracy 80%"),
    "cheapest": (
        "Which mix of clusters, items and runs costs least?",
        "--gap 10% --flip-rate 9% --cost-per-item 4 --cost-per-run 0.02",
        "--gap 10% --icc 0.3 --max-cluster-size 10 --cost-per-item 4 --cost-per-cluster 10 --budget 1500",
    ),
    "interval": (
        "How wide is the error bar on one score, or what shows a bound on it?",
        "--accuracy 80% --items 198",
        "--accuracy 80% --half-width 3%",
        "--below 1% --accuracy 0.2%",
    ),
}


def examples(command: str, *arguments: str) -> str:
    return "\b\nExamples:\n" + "\n".join(f"  planner {command} {each}".rstrip() for each in arguments)


def answer_flags(simulated: bool = True) -> list[click.Parameter]:
    simulation = [
        OutputOption(["--simulate"], is_flag=True, help="Check the answer by simulating whole evals."),
        OutputOption(
            ["--trials"], type=int, metavar="N", help="How many evals to simulate.  [default: 10,000]"
        ),
        OutputOption(["--seed"], type=int, metavar="N", help="The simulation's random seed.  [default: 0]"),
    ]
    save = OutputOption(["--save"], metavar="PLAN.toml", help="Write a plan file.")
    allocation = OutputOption(["--allocation"], metavar="FILE", help="Write each stratum's items as a table.")
    details = OutputOption(
        ["--details"], is_flag=True, help="Also print the findings that change no decision."
    )
    return [details, save, *((allocation, *simulation) if simulated else ()), flags.json_flag()]


def deliver(answer: Plan | Interval, options: dict[str, Any]) -> None:
    """Print, save and simulate, as the flags ask."""
    settings = {name: options[name] for name in ("trials", "seed") if options.get(name) is not None}
    if settings and not options["simulate"]:
        raise InputError(f"--{next(iter(settings))} is for a simulation. Add --simulate, or leave it out.")
    if options.get("allocation") is not None:
        _save_allocation(answer, options["allocation"])
    if options["save"] is not None:
        answer.save(options["save"])
    data = answer.to_dict() if options["as_json"] else {}
    if not options["as_json"]:
        show(verdict_of(answer, options["details"]).text(FLAGS))
    if options.get("simulate") and isinstance(answer, Plan):
        from .._planning.simulation import simulate

        with progress_bar() as progress:
            simulation = simulate(answer, progress=progress, **settings)
        data["simulation"] = simulation.to_dict()
        if not options["as_json"]:
            show(f"\n{simulation}")
    if options["as_json"]:
        show_json(data)
    if options["save"] is not None:
        show(f"Saved the plan to {options['save']}.", to_errors=True)


def _save_allocation(answer: Plan | Interval, path: str) -> None:
    from .._proposal.allocation_sheet import AllocationTable

    AllocationTable(answer).save(path)
    show(f"Saved the allocation to {path}.", to_errors=True)


def _answer(question: str, plan_file: str | None, **options: Any) -> None:
    if plan_file is None:
        deliver(ask(question, flags.typed_inputs(options, {})), options)
        return
    from .._planning.plan_file import restore
    from .._planning.plan_format import read

    saved = read(plan_file)
    changes = flags.typed_inputs(options, saved.given)
    try:
        answer = restore(saved, question, changes)
    except InputError as error:
        raise InputError(with_saved_inputs(error.finding, plan_file)) from None
    deliver(answer, options)


COMMANDS = {
    question: Command(
        question,
        callback=partial(_answer, question),
        params=[
            *flags.input_flags(ACCEPTED[question]),
            # Another question's flag then gets the engine's advice, not a guess at a misspelling.
            *flags.input_flags((name for name in INPUTS if name not in ACCEPTED[question]), hidden=True),
            flags.from_flag(),
            *answer_flags(question != "interval"),
        ],
        help=f"{summary}\n\n{examples(question, *arguments)}\n\n{flags.SHARES_HELP}",
        short_help=summary,
    )
    for question, (summary, *arguments) in _HELP.items()
}
