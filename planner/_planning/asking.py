"""From a user's inputs to a solved study, or to the reason why there is none."""

from collections.abc import Mapping
from typing import Any

from .._catalog import ACCEPTED
from .._inputs.checking import check_values
from .._study.building import build
from .._study.feasibility import require_feasible
from .._study.guide import USUAL, Guide
from .._study.study import Study
from .overriding import overridden
from .solving import inputs_for, solve
from .unreachable import explain_unreachable


def answered(question: str, inputs: Mapping[str, Any], guide: Guide = USUAL) -> Study:
    study = build(question, check_values(question, inputs), guide)
    require_feasible(study)
    solved = solve(study)
    if solved is None:
        raise explain_unreachable(study)
    return solved


def revised(study: Study, changes: Mapping[str, Any]) -> Study:
    """The same question with other inputs. If one of them is its answer, the question becomes power."""
    question, base = study.question, study.given
    if not study.of_one_score and changes.keys() & (ACCEPTED["power"].keys() - ACCEPTED[question].keys()):
        question, base = "power", inputs_for(study, "power") | {"test": study.given.get("test")}
        if not study.clustered:
            del base["clusters"]
        if study.runs == 1 and "runs" not in study.given:
            del base["runs"]
    inputs, _ = overridden(question, base, changes)
    return answered(question, inputs, study.guide if changes.keys() == {"title"} else USUAL)
