"""The plan's form: which controls it has, and what they show."""

import math
from collections.abc import Sequence
from dataclasses import replace

from planner._catalog import ASSUMABLE, INPUTS, in_group
from planner._catalog.declaration import Group
from planner._planning.plan import Answer, study_of
from planner._study.assumptions import open_values
from planner._study.sources import sources_of
from planner._study.study import remembered
from planner._wording.measures import name_of
from planner._wording.numbers import label, listed

from ..state.boxes import box_text, unit_of
from ..state.draft import PILOT, QUESTIONS, SEARCH, UNSURE, Draft
from ..state.outcome import Outcome
from ..state.schemes import BOUNDS, SCHEMES
from ..widgets.controls import Control, Section, choice
from .slider_stops import stops_of
from .strata_form import own_section, weight_boxes

_GAP_WITH_MARGIN = "The true gap that you expect: the candidate's score minus the baseline's. Usually 0."
_ONE_SYSTEM_ACCURACY = "The share of items that the system passes."
_BOUND_ACCURACY = "The true score that you expect. For a failure rate, give that rate."
_LABELLED_ITEMS = "How many of the judged items people label."
_WAIVERS = {UNSURE: "Not sure", PILOT: "From the pilot", SEARCH: "Choose for me", "": ""}
_SCHEMES = {
    "": "Nothing more",
    "strata": "Strata: kinds of item, with weights",
    "prompts": "Several prompts for every item",
    "judge": "A judge beside people",
}
_BOUNDS = {"": "An error bar"} | {name: f"Show it is {name}" for name in BOUNDS}
_sources_of = remembered(sources_of)  # every control asks


def sections_of(outcome: Outcome) -> list[Section]:
    draft, question = outcome.draft, outcome.draft.question
    left = {name for name in draft.applicable if name != "pilot" and not _is_pointless(name, outcome)}
    main = [name for name in in_group(Group.MAIN) if INPUTS[name].matters(draft.traits)]

    def controls(*names: str) -> list[Control]:
        """Each input goes to the first place that asks for it."""
        taken = [name for name in names if name in left]
        left.difference_update(taken)
        return [each for name in taken for each in _controls(name, outcome)]

    def opening(title: str, names: Sequence[str], is_asked: bool) -> Section:
        """Folded, until the plan has something to do with it."""
        found = controls(*names)
        is_used = any(each.name in draft.in_use or each.source == "measured" for each in found)
        return Section(title, found, folded=not (is_asked or is_used))

    # These decide which inputs follow, so they come first.
    kinds = [_scores(draft), *(controls("goal") or [_bound(draft)])]
    top = [
        choice("question", "Your question", QUESTIONS, question),
        *(replace(each, help="", css="half") for each in kinds),
        *controls(*["cluster_size"] * (question == "clusters"), *main),
    ]
    chosen = controls(*(name for scheme in draft.schemes for name in SCHEMES[scheme]))
    schemes = [
        Section(
            "Prompts" if question == "prompts" else "Strata, prompts or a judge",
            [*_scheme(draft), *chosen],
            folded=not draft.schemes,
        ),
        *[own_section(draft)] * ("strata" in draft.applicable),
    ]
    buying = question == "cheapest"
    costs = Section("Costs", controls(*in_group(Group.COSTS), *in_group(Group.SEARCH)), folded=not buying)
    sections = [
        Section("", top),
        *schemes * (question == "prompts"),
        *[costs] * buying,
        opening("Related items", _sizes_first(in_group(Group.CLUSTERS)), question == "clusters"),
        opening("Repeated runs", in_group(Group.RUNS), question == "runs"),
        *schemes * (question != "prompts"),
        *[costs] * (not buying),
        Section("Power and test", controls(*in_group(Group.TEST), *in_group(Group.MAIN)), folded=True),
        Section(
            "Grading errors, pairing and title" if "paired" in left else "Title",
            controls(*in_group(*Group)),
            folded=True,
        ),
    ]
    return [_with_change_count(section, draft) for section in sections if section.controls]


def _is_pointless(name: str, outcome: Outcome) -> bool:
    """A choice that only guides a guess is offered while there is such a guess."""
    guess, answer = INPUTS[name].guides, outcome.answer
    return (
        bool(guess)
        and INPUTS[name].unit == "choice"
        and answer is not None
        and guess not in answer.assumed
        and name not in outcome.draft.in_use
    )


def _sizes_first(names: tuple[str, ...]) -> list[str]:
    return sorted(names, key=lambda name: INPUTS[name].role != "size")


def _scores(draft: Draft) -> Control:
    options = {"pass-fail": "Pass or fail", "graded": "Graded"}
    control = choice("scores", "Scores", options, "graded" if draft.graded else "pass-fail")
    if draft.pilot is None:
        return control
    if (measure := draft.pilot.measure) != "mean":
        control = choice("scores", "", {measure: name_of(measure)}, measure)
    return replace(control, label="Pilot's scores", disabled=True)


def _bound(draft: Draft) -> Control:
    """A bound is for pass/fail scores."""
    return replace(choice("bound", "Goal", _BOUNDS, draft.bound), disabled=draft.graded)


def _scheme(draft: Draft) -> list[Control]:
    if draft.command in ("prompts", "interval"):
        return []
    options, help = dict(_SCHEMES), "One at a time: they are not supported together, nor with batches."
    if pilots := draft.with_scheme("").schemes:
        options[""] = f"As in the pilot: {listed(pilots)}"
    return [choice("scheme", "Also plan for", options, draft.scheme, help)]


def _with_change_count(section: Section, draft: Draft) -> Section:
    """So that a folded section never hides a value that shapes the answer."""
    count = sum(each.name in draft.in_use for each in section.controls)
    return replace(section, badge=f"{count} set") if count and section.folded else section


def _controls(name: str, outcome: Outcome) -> list[Control]:
    return weight_boxes(outcome.draft) if name == "strata" else [_control(name, outcome)]


def _control(name: str, outcome: Outcome) -> Control:
    draft, spec = outcome.draft, INPUTS[name]
    value = draft.given.get(name, spec.default)
    if spec.unit == "choice":
        options = {str(each): label for each, label in spec.choices.items()}
        options = {"": _WAIVERS[UNSURE]} | options if spec.default is None else options
        return choice(name, spec.label, options, "" if value is None else str(value), _help(name, draft))
    if spec.unit == "flag":
        return Control(name, spec.label, "flag", spec.help, text=str(value).lower())
    if spec.unit == "text":
        text, error = draft.typos.get(name) or (value or "", "")
        return Control(name, spec.label, "text", spec.help, text=text, error=error)
    return _number(name, outcome)


def _number(name: str, outcome: Outcome) -> Control:
    draft, spec = outcome.draft, INPUTS[name]
    value, source = _value_and_source(name, outcome)
    own, wanted, waiver = name in draft.in_use, name in outcome.wanted, _WAIVERS[draft.reason_to_waive(name)]
    if wanted and not own:
        value, source = None, ""
    low, high = _rounded_inwards(*outcome.ranges[name]) if name in outcome.ranges else (None, None)
    digits = 6 if own or spec.unit == "count" else 3
    text, error = "" if value is None else box_text(name, value, draft.graded, digits), ""
    if name in draft.typos:
        text, error = draft.typos[name]
    elif name in outcome.impossible and low is not None and high is not None:
        ends = dict.fromkeys(box_text(name, end, draft.graded) for end in (low, high))
        error = f"The other inputs allow only {' to '.join(ends)}{unit_of(name, draft.graded)}."
    example = (
        spec.example[draft.graded] if wanted and spec.example and not (draft.pilot and draft.graded) else None
    )
    return Control(
        name,
        spec.label,
        "number",
        _help(name, draft),
        text=text,
        error=error,
        placeholder="" if example is None else f"e.g. {box_text(name, example, draft.graded)}",
        wanted=wanted,
        value=value if own or value is None else float(f"{value:.{digits}g}"),
        unit=unit_of(name, draft.graded),
        stops=stops_of(name, draft),
        low=low,
        high=high,
        source=source,
        derived=not own and bool(source or waiver or value is None),
        waiver=waiver,
        waived=not own,
    )


def _value_and_source(name: str, outcome: Outcome) -> tuple[float | None, str]:
    """A control's value, and where it comes from unless the user gave it or it is the default."""
    draft, answer = outcome.draft, outcome.answer or outcome.ceiling
    if name in draft.given:
        is_held = draft.reason_to_waive(name) == SEARCH
        return draft.given[name], "example" if name in draft.guide.examples else "held fixed" * is_held
    if answer is not None:
        source = _sources_of(study_of(answer)).get(name)
        if source in ("measured", "assumed"):
            return getattr(answer, name), source
        if source == "solved" and outcome.answer is not None:
            return getattr(answer, name), "worked out"
        if name in ASSUMABLE and INPUTS[name].matters_with in ("clusters", "runs"):
            return _idle_value(name, answer)
    if answer is None and draft.measures(name):
        return getattr(draft.pilot, name), "measured"
    if name == "cluster_size" and "clusters" not in draft.given and draft.question != "clusters":
        return 1.0, ""
    return 0.0 if name == "gap" and "margin" in draft.traits else INPUTS[name].default, ""


def _idle_value(name: str, answer: Answer) -> tuple[float | None, str]:
    """What an assumed input would be, in a design that it mattered to."""
    without_clusters = INPUTS[name].matters_with == "clusters"
    study = study_of(answer).but(clustered=True) if without_clusters else study_of(answer).but(repeats=True)
    value = float(open_values(study)[name])
    return value, "unused without clusters" if without_clusters else "unused with one run"


def _help(name: str, draft: Draft) -> str:
    if INPUTS[name].guides and not INPUTS[name].numeric:
        return f"It picks the assumed {label(INPUTS[name].guides)}."
    if name == "gap" and "margin" in draft.traits:
        return _GAP_WITH_MARGIN
    if (name, draft.command) == ("accuracy", "interval"):
        return _BOUND_ACCURACY if draft.bound else _ONE_SYSTEM_ACCURACY
    return _LABELLED_ITEMS if name == "items" and "judged" in draft.given else INPUTS[name].help


def _rounded_inwards(low: float, high: float) -> tuple[float, float]:
    """Ends that read well and are still feasible."""
    if high <= 0:
        return low, high
    scale = 10.0 ** (2 - math.floor(math.log10(high)))
    ends = math.ceil(low * scale - 1e-9) / scale, math.floor(high * scale + 1e-9) / scale
    return ends if ends[0] <= ends[1] else (low, high)
