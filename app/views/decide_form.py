"""What can be said about a run beyond how to read its files, and what an edit to it asks for."""

from dataclasses import replace

from planner._reading import Results
from planner._wording.names import LABELS

from ..state.deciding import Asked, are_votes, labels_in, order_for
from ..widgets.controls import Control, Edit, Section, choice

_AIMS = {"compare": "Which system to choose", "audit": "Audit: would the ranking hold?"}
_DIRECTIONS = {"": "Not said", "true": "On", "false": "Off: higher is better"}
_MOST_PRICED, _MOST_ORDERED = 20, 12  # systems that get a box for their cost, and labels that get a picker
_RELIABILITY = "How closely a new set like this one should agree with it, from 0 to 1."
_FRESH = "One that no system can have been trained on. The others are checked against it."


def aim_picker(asked: Asked) -> list[Section]:
    return [Section("", [choice("aim", "What to find out", _AIMS, "audit" if asked.is_audit else "compare")])]


def sections_of(asked: Asked, results: Results, has_plan: bool) -> list[Section]:
    systems, strata, is_scored = results.models, labels_in(results, "stratum"), not are_votes(results)
    direction = "" if asked.lower_is_better is None else str(asked.lower_is_better).lower()
    settings = [choice("direction", LABELS.lead("lower_is_better"), _DIRECTIONS, direction)] * is_scored
    weights = [
        Control(f"weight-{place}", name, "number", text=asked.weights.get(name, ""), unit="%", css="boxed")
        for place, name in enumerate(strata)
    ]
    if asked.is_audit:
        settings.append(
            Control("reliability", "Reliability to reach", "text", _RELIABILITY, asked.reliability)
        )
        own = Section("Difficulty, from easy to hard", _order(asked, results), folded=True)
    else:
        as_planned = _flag("as_planned", "Analyse as the plan on show", asked.plan is not None)
        settings[:0] = [replace(as_planned, disabled=not has_plan)] * is_scored
        settings += [_flag("all_pairs", "All pairs", asked.all_pairs)] * (len(systems) > 4)
        options = {"": "None"} | {name: name for name in strata}
        fresh = choice("fresh", "Fresh stratum", options, asked.fresh * (asked.fresh in strata), _FRESH)
        weights += [fresh] * (len(strata) > 1)
        costs = [
            Control(f"cost-{place}", name, "text", text=asked.costs.get(name, ""), placeholder="$")
            for place, name in enumerate(systems[:_MOST_PRICED])
        ]
        own = Section("Costs per run", costs, folded=True)
    sections = Section("", settings), Section("Weights of the strata", weights, folded=True), own
    return [section for section in sections if section.controls]


def _flag(name: str, label: str, is_on: bool) -> Control:
    return Control(name, label, "flag", text=str(is_on).lower())


def _order(asked: Asked, results: Results) -> list[Control]:
    labels, order = labels_in(results, "difficulty"), order_for(asked, results)
    options = {"": "Not said"} | {label: label for label in labels}
    names = {0: "Easiest", len(labels) - 1: "Hardest"}
    return [
        choice(
            f"order-{place}", names.get(place, f"Level {place + 1}"), options, order[place] if order else ""
        )
        for place in range(len(labels) * (1 < len(labels) <= _MOST_ORDERED))
    ]


def edited(asked: Asked, results: Results, edit: Edit) -> Asked:
    text, is_on = edit.text.strip(), edit.text == "true"
    strata = labels_in(results, "stratum")
    match edit.name.split("-"):
        case ["all_pairs"]:
            return replace(asked, all_pairs=is_on)
        case ["direction"]:
            return replace(asked, lower_is_better=is_on if text else None)
        case ["fresh"]:
            return replace(asked, fresh=edit.text)
        case ["reliability"]:
            return replace(asked, reliability=text or Asked.reliability)
        case ["cost", place] if int(place) < len(results.models):
            return replace(asked, costs={**asked.costs, results.models[int(place)]: text})
        case ["weight", place] if int(place) < len(strata):
            return replace(asked, weights={**asked.weights, strata[int(place)]: text})
        case ["order", place]:
            order = [
                each
                for each in order_for(asked, results) or labels_in(results, "difficulty")
                if each != edit.text
            ]
            order.insert(int(place), edit.text)
            return replace(asked, difficulty=tuple(order) if edit.text else ())
    return asked  # its control was on the way out
