"""The plan's form: which controls it has and what they show, and what an edit does to the draft."""

import math
from dataclasses import replace

from planner._catalog import ASSUMABLE, INPUTS, in_group
from planner._catalog.declaration import Group
from planner._engine.decision import MARGIN_GOALS
from planner._errors import InputError
from planner._planning.overriding import DESIGN
from planner._planning.plan import Answer, study_of
from planner._study.assumptions import open_values

from ..state.boxes import box_text, read_box, unit_of
from ..state.draft import QUESTIONS, Draft, Typo
from ..state.outcome import Outcome, explain
from ..widgets.controls import Control, Edit, Section, choice
from .slider_stops import stops_of

_FOLDED = {"Goal and test": Group.TEST, "Imperfect grading": Group.GRADING}
_GAP_WITH_MARGIN = "The true gap that you expect: the candidate's score minus the baseline's. Usually 0."
_ONE_SYSTEM_ACCURACY = "The share of items that the system passes."


def sections_of(outcome: Outcome) -> list[Section]:
    draft = outcome.draft
    applicable = draft.applicable() - {"pilot"}
    buying = draft.question == "cheapest"

    def controls(*groups: Group) -> list[Control]:
        return [_control(name, outcome) for name in in_group(*groups) if name in applicable]

    question = choice("question", "Your question", QUESTIONS, draft.question)
    scores = choice(
        "scores",
        "Scores",
        {"pass-fail": "Pass or fail", "graded": "Graded, such as 0 to 10"},
        "graded" if draft.graded else "pass-fail",
    )
    costs = Section("Costs", controls(Group.COSTS, Group.SEARCH), folded=not buying)
    sections = [
        Section("", [question, *controls(Group.MAIN)]),
        *[costs] * buying,
        Section("Repeated runs and related items", controls(Group.RUNS, Group.CLUSTERS)),
        *(Section(title, controls(group), folded=True) for title, group in _FOLDED.items()),
        *[costs] * (not buying),
        Section("Kind of score, pairing and more", [scores, *controls(Group.OTHER)], folded=True),
    ]
    return [_with_change_count(section, draft) for section in sections if section.controls]


def _with_change_count(section: Section, draft: Draft) -> Section:
    """So that a folded section never hides a value that shapes the answer."""
    count = sum(
        each.name in draft.inputs or (each.name == "scores" and draft.graded) for each in section.controls
    )
    return replace(section, badge=f"{count} set") if count and section.folded else section


def _control(name: str, outcome: Outcome) -> Control:
    draft, spec = outcome.draft, INPUTS[name]
    value = draft.inputs.get(name, spec.default)
    typo = draft.typos.get(name)
    if spec.unit == "choice":
        options = {str(each): label for each, label in spec.choices.items()}
        return choice(name, spec.label, options, str(value), spec.help)
    if spec.unit == "flag":
        return Control(name, spec.label, "flag", spec.help, text=str(value).lower())
    if spec.unit == "text":
        text, error = typo or (value or "", "")
        return Control(name, spec.label, "text", spec.help, text=text, error=error)

    value, source = _value_and_source(name, outcome)
    low, high = _rounded_inwards(*outcome.ranges[name]) if name in outcome.ranges else (None, None)
    text = "" if value is None else box_text(name, value, draft.graded, 3 if source else 6)
    error = ""
    if typo:
        text, error = typo
    elif name in outcome.impossible and low is not None and high is not None:
        ends = dict.fromkeys(box_text(name, end, draft.graded) for end in (low, high))
        error = f"The other inputs allow only {' to '.join(ends)}{unit_of(name, draft.graded)}."
    return Control(
        name,
        spec.label,
        "number",
        _help(name, draft),
        text=text,
        error=error,
        value=float(f"{value:.3g}") if source and value is not None else value,
        unit=unit_of(name, draft.graded),
        stops=stops_of(name, draft),
        low=low,
        high=high,
        source=source,
        waiver=_waiver(name, draft),
        waived=name not in draft.inputs and not typo,
    )


def _value_and_source(name: str, outcome: Outcome) -> tuple[float | None, str]:
    """A control's value, and where it comes from unless the user gave it or it is the default."""
    draft, answer = outcome.draft, outcome.answer
    if name in draft.inputs:
        return draft.inputs[name], ""
    value = getattr(answer, name, None)
    if name in getattr(answer, "measured", ()):
        return value, "measured"
    if answer and name in answer.assumed:
        return value, "assumed"
    if answer and name in ASSUMABLE:
        return _idle_value(name, answer)
    if (
        name == "cluster_size"
        and "clusters" not in draft.inputs
        and draft.question not in ("cheapest", "clusters")
    ):
        return getattr(draft.pilot, name, None) or 1.0, ""
    if name in DESIGN or (name, draft.question) == ("runs", "cheapest"):
        return value, "" if value is None else "worked out"
    return 0.0 if name == "gap" else INPUTS[name].default, ""


def _idle_value(name: str, answer: Answer) -> tuple[float, str]:
    """What the ICC or the run noise would be, in a design that it mattered to."""
    study = study_of(answer).but(clustered=True) if name == "icc" else study_of(answer).but(repeats=True)
    value = float(open_values(study)[name])
    return value, "unused without clusters" if name == "icc" else "unused with one run"


def _waiver(name: str, draft: Draft) -> str:
    """The label of the tick box that leaves this input to the planner."""
    if draft.question == "cheapest" and INPUTS[name].searched_up_to:
        return "Choose for me"
    if (
        getattr(draft.pilot, name, None) is not None
        and INPUTS[name].measurable
        and INPUTS[name].default is None
    ):
        return "From the pilot"
    return "Not sure" if name in ASSUMABLE else ""


def _help(name: str, draft: Draft) -> str:
    if name == "gap" and draft.inputs.get("goal") in MARGIN_GOALS:
        return _GAP_WITH_MARGIN
    return _ONE_SYSTEM_ACCURACY if (name, draft.command) == ("accuracy", "interval") else INPUTS[name].help


def _rounded_inwards(low: float, high: float) -> tuple[float, float]:
    """Ends that read well and are still feasible."""
    if high <= 0:
        return low, high
    scale = 10.0 ** (2 - math.floor(math.log10(high)))
    ends = math.ceil(low * scale - 1e-9) / scale, math.floor(high * scale + 1e-9) / scale
    return ends if ends[0] <= ends[1] else (low, high)


def edited(draft: Draft, edit: Edit) -> Draft:
    name, text = edit.name, edit.text
    if name == "question":
        return draft.with_question(text)
    if name == "scores":
        return draft.with_scores(text == "graded")
    if name not in draft.applicable():
        return draft  # its control was on the way out
    if edit.value is not None:
        text = box_text(name, edit.value, draft.graded, 12)
    try:
        value = read_box(name, text, draft.graded)
    except InputError as error:
        return draft.with_typo(name, Typo(text, explain(error)))
    if value is None and name in draft.required():
        return draft.with_typo(
            name, Typo("", f"{INPUTS[name].label} is empty. Type a number, or move its slider.")
        )
    return draft.with_value(name, value)
