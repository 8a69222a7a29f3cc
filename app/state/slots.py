"""Where an entry is kept. An input that can mean several things has a slot for each, so none is misread."""

from collections.abc import Set
from itertools import product

from planner._catalog import INPUTS
from planner._catalog.declaration import Trait


def slot_of(name: str, traits: Set[Trait]) -> str:
    """Such as "gap", "graded.gap" or "expected.gap". Links hold these, so they must not change."""
    meanings = {
        "graded": "graded" in traits and INPUTS[name].unit == "points",  # in the score's units
        "expected": "margin" in traits and name == "gap",  # and not the gap to detect
        "scores": "unpaired" in traits and name == "icc",  # and not that of the differences
    }
    return ".".join([*(meaning for meaning, holds in meanings.items() if holds), name])


def name_in(slot: str) -> str:
    return slot.rpartition(".")[2]


def is_in_score_units(slot: str) -> bool:
    return slot.startswith("graded.")


_TELLING: tuple[tuple[Trait, Trait], ...] = (
    ("pass/fail", "graded"),
    ("test", "margin"),
    ("paired", "unpaired"),
)
SLOTS = frozenset(slot_of(name, set(traits)) for name in INPUTS for traits in product(*_TELLING))
