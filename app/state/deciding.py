"""A run's result files, taken as far towards a decision, or an audit, as they go."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from planner._analysis.auditing.audit import Audit
from planner._analysis.auditing.audits import audit
from planner._analysis.comparing import compare
from planner._analysis.comparison import Comparison
from planner._analysis.gating import gate
from planner._analysis.looks import Look, next_batch
from planner._errors import InputError
from planner._inputs.typed import parse_share, parse_typed
from planner._planning.plan import Interval, Plan
from planner._proposal.exporting import as_html
from planner._reading import Results, item_labels_of, votes_of
from planner._wording.names import LABELS
from planner._wording.verdict import verdict_at

from .boxes import Typo
from .outcome import explain
from .reading import Reading, Request, read
from .strata import weight_in


@dataclass(frozen=True)
class Asked:
    request: Request = field(default_factory=Request)
    is_audit: bool = False
    lower_is_better: bool | None = None
    weights: Mapping[str, str] = field(default_factory=dict)  # by stratum, as typed
    # Of a comparison.
    plan: Plan | None = None
    bound: Interval | None = None  # a plan to show a bound, which the results are checked against instead
    costs: Mapping[str, str] = field(default_factory=dict)  # by system, as typed
    all_pairs: bool = False
    fresh: str = ""  # a stratum
    # Of an audit.
    reliability: str = "0.9"  # as typed
    difficulty: tuple[str, ...] = ()  # the labels, from easy to hard


@dataclass(frozen=True)
class Decided:
    asked: Asked
    reading: Reading
    look: Look | None = None
    result: Comparison | Audit | None = None
    html: str = ""
    problem: str = ""


def labels_in(results: Results, role: str) -> list[str]:
    """The strata, or the labels of difficulty."""
    found = item_labels_of(results, role)
    return [] if found is None else list(found.categories)


def are_votes(results: Results | None) -> bool:
    return results is not None and votes_of(results) is not None


def decided(asked: Asked, earlier: Reading | None, progress: Callable[[float, str], None]) -> Decided:
    found = Decided(asked, read(asked.request, earlier, progress, for_pilot=False))
    if (results := found.reading.results) is None:
        return found
    if are_votes(results):  # they have no control for these
        asked = replace(asked, plan=None, lower_is_better=None)
    result: Comparison | Audit
    try:
        if asked.bound is not None:
            checked = gate(results, plan=asked.bound, candidate=_pair(asked, results)["candidate"])
            return replace(found, html=verdict_at(checked).html(LABELS))
        if asked.is_audit:
            result = _audited(asked, results)
        else:
            found = replace(found, look=_look(asked, results))
            result = _compared(asked, results)
        return replace(found, result=result, html=as_html(result, LABELS, with_charts=True))
    except Exception as error:
        return replace(found, problem=explain(error))


def _pair(asked: Asked, results: Results) -> dict[str, Any]:
    names = (name if name in results.models else None for name in asked.request.pair)
    return dict(zip(("baseline", "candidate"), names, strict=True))


def _look(asked: Asked, results: Results) -> Look | None:
    if asked.plan is None or asked.plan.looks == 1:
        return None
    return next_batch(results, asked.plan, **_pair(asked, results), lower_is_better=asked.lower_is_better)


def _scoring(asked: Asked, results: Results) -> dict[str, Any]:
    """What was typed for other files' strata waits for those files."""
    weights = {}
    for name in labels_in(results, "stratum"):
        if text := asked.weights.get(name):
            weights[name] = weight = weight_in(text, zero_allowed=True)
            if isinstance(weight, Typo):
                raise InputError(f"In “{name}”: {weight.message}")
    measure = asked.request.measure or None
    return {"weights": weights or None, "measure": measure, "lower_is_better": asked.lower_is_better}


def _compared(asked: Asked, results: Results) -> Comparison:
    typed = {name: text for name, text in asked.costs.items() if text and name in results.models}
    costs = {
        name: parse_typed({"cost_per_run": [text]}, {})["cost_per_run"][0] for name, text in typed.items()
    }
    return compare(
        results,
        asked.plan,
        costs=costs or None,
        all_pairs=asked.all_pairs,
        fresh=asked.fresh if asked.fresh in labels_in(results, "stratum") else None,
        **_pair(asked, results),
        **_scoring(asked, results),
    )


def order_for(asked: Asked, results: Results) -> tuple[str, ...]:
    """Of difficulty, if the user has given it for these very labels."""
    return asked.difficulty if set(asked.difficulty) == set(labels_in(results, "difficulty")) else ()


def _audited(asked: Asked, results: Results) -> Audit:
    target = parse_share("reliability", asked.reliability)
    return audit(results, target, order_for(asked, results) or None, **_scoring(asked, results))
