"""Which design some results have."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ..._errors import InputError
from ..._planning.plan import Plan, study_of
from ..._reading import Results, item_labels_of, judge_scores_of, prompt_scores_of
from ..._wording import compared_strata
from ..._wording import comparisons as say
from ..measures import measured
from .base import Design
from .judge import judge_design
from .permuted import PERMUTATION, Permuted
from .prompts import prompts_design
from .strata import strata_design

DESIGN_KEYWORDS = ("weights", "fresh", "measure")
_OPTIONS = {
    "one stratum": "stratum_column",
    "strata": "stratum_column",
    "prompts": "prompt_column",
    "judge": "judge_column",
}


def planned_measure(plan: Plan | None) -> str:
    return "mean" if plan is None or plan.pilot is None else plan.pilot.measure


def design_of(
    results: Results, systems: Sequence[str], plan: Plan | None, keywords: Mapping[str, Any]
) -> Design:
    option, test = _option_read_with(results), keywords.get("test")
    if option != "stratum_column":
        for name in ("weights", "fresh"):
            if keywords.get(name) is not None:
                raise InputError(compared_strata.needs_strata(name))
    is_planned = plan is None or _is_planned(option, plan)
    measure = keywords.get("measure")
    plain = Design(results, measured(results, planned_measure(plan) if measure is None else measure, systems))
    if isinstance(test, str) and test.strip().lower() == PERMUTATION:
        if option is not None:
            raise InputError(say.permutation_with(option))
        return Permuted(results, plain.measured)
    if option is None:
        return plain
    design = (
        strata_design(plain, systems, plan, keywords.get("weights"), keywords.get("fresh"))
        if option == "stratum_column"
        else prompts_design(plain, systems)
        if option == "prompt_column"
        else judge_design(plain, systems)
    )
    return design if is_planned else replace(design, notes=(*design.notes, say.design_not_planned(option)))


def _option_read_with(results: Results) -> str | None:
    found = {
        "stratum_column": item_labels_of(results, "stratum"),
        "prompt_column": prompt_scores_of(results),
        "judge_column": judge_scores_of(results),
    }
    options = [option for option, each in found.items() if each is not None]
    if len(options) > 1:
        raise InputError(say.designs_together(options))
    return options[0] if options else None


def _is_planned(option: str | None, plan: Plan) -> bool:
    """Raises InputError if the plan cannot be followed."""
    if option is not None and plan.looks > 1:
        raise InputError(say.design_with_looks(option))
    planned = _OPTIONS.get(study_of(plan).scheme)
    if planned not in (None, option):
        raise InputError(say.design_not_named(str(planned)))
    return planned == option
