"""Words on entries that the present question does not use, so that none is passed over in silence."""

from collections.abc import Mapping
from typing import Any

from planner._catalog import INPUTS
from planner._engine.elementwise import round_up
from planner._planning.overriding import DESIGN
from planner._wording.numbers import counted, label, show

from .boxes import Typo
from .draft import Draft
from .slots import is_in_score_units, name_in
from .strata import described

_MEANINGS = {
    "graded": "graded {}",
    "expected": "expected {}",
    "scores": "{} of the scores",
    "one": "{} for one score",
    "below": "{} under a bound",
    "above": "{} over a bound",
}


def not_taken(draft: Draft, inputs: Mapping[str, Any], origin: str) -> list[str]:
    """A sentence on each of a link's or a file's inputs that does not shape the answer."""
    names = [
        name for name, value in inputs.items() if name not in draft.given and value != INPUTS[name].default
    ]
    if inputs.keys() >= set(DESIGN) and len(draft.given.keys() & DESIGN) == 2:
        items, clusters, size = inputs["items"], inputs["clusters"], inputs["cluster_size"]
        if round_up(items / size) == clusters or round_up(clusters * size) == items:
            names = [name for name in names if name not in DESIGN]
    return [
        f"The {origin}'s {label(name)} was left out: it does not go with the other inputs." for name in names
    ]


def about_looks(count: int) -> list[str]:
    return [f"It has {counted(count, 'look')} recorded. Add the results so far under Decide."] * bool(count)


def kept_words(draft: Draft) -> str:
    """The user's own entries that wait for another question, goal or kind of score."""
    parts = [_described(slot, value) for slot, value in draft.kept.items() if slot not in draft.examples]
    return f"Kept, but not used here: {'; '.join(parts)}." if parts else ""


def _described(slot: str, value: Any) -> str:
    name = name_in(slot)
    words = label(name)
    for meaning in reversed(slot.split(".")[:-1]):
        words = _MEANINGS[meaning].format(words)
    if name == "strata":
        return f"{words} {', '.join(described(value, place) for place in range(len(value)))}"
    if isinstance(value, Typo):
        return f"{words} “{value.text}”"
    choices = INPUTS[name].choices
    return (
        f"{words} “{choices[value]}”" if choices else f"{words} {show(name, value, is_in_score_units(slot))}"
    )
