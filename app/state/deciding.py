"""A run's result files, taken as far towards a decision as they go."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from planner._analysis.comparing import compare
from planner._analysis.comparison import Comparison
from planner._analysis.looks import Look, next_batch
from planner._inputs.typed import parse_typed
from planner._planning.plan import Plan
from planner._proposal.exporting import as_html
from planner._wording.names import LABELS

from .outcome import explain
from .reading import Reading, Request, read


@dataclass(frozen=True)
class Asked:
    request: Request = field(default_factory=Request)
    plan: Plan | None = None
    lower_is_better: bool | None = None
    costs: Mapping[str, str] = field(default_factory=dict)  # by system, as typed
    all_pairs: bool = False


@dataclass(frozen=True)
class Decided:
    asked: Asked
    reading: Reading
    look: Look | None = None
    comparison: Comparison | None = None
    html: str = ""
    problem: str = ""


def decided(asked: Asked, earlier: Reading | None, progress: Callable[[float, str], None]) -> Decided:
    found = Decided(asked, read(asked.request, earlier, progress, for_pilot=False))
    if (results := found.reading.results) is None:
        return found
    baseline, candidate = (name if name in results.models else None for name in asked.request.pair)
    plan, lower = asked.plan, asked.lower_is_better
    try:
        if plan is not None and plan.looks > 1:
            look = next_batch(results, plan, baseline, candidate=candidate, lower_is_better=lower)
            found = replace(found, look=look)
        typed = {name: text for name, text in asked.costs.items() if text and name in results.models}
        costs = {
            name: parse_typed({"cost_per_run": [text]}, {})["cost_per_run"][0] for name, text in typed.items()
        }
        comparison = compare(
            results,
            plan,
            baseline,
            candidate=candidate,
            lower_is_better=lower,
            costs=costs or None,
            all_pairs=asked.all_pairs,
        )
        return replace(found, comparison=comparison, html=as_html(comparison, LABELS, with_charts=True))
    except Exception as error:
        return replace(found, problem=explain(error))
