"""Where an entry is kept. An input that can mean several things has a slot for each, so none is misread."""

from collections.abc import Set
from itertools import product

from planner._catalog import INPUTS

from .schemes import BOUNDS


def slot_of(name: str, traits: Set[str]) -> str:
    """Such as "gap", "graded.gap" or "expected.gap". Links hold these, so they must not change."""
    meanings = {
        "graded": "score units" in traits and INPUTS[name].unit == "points",
        "expected": "margin" in traits and name == "gap",  # and not the gap to detect
        "scores": "unpaired" in traits and name == "icc",  # and not that of the differences
        "one": "one score" in traits and name == "sides",  # and not a comparison's
        **{bound: bound in traits and name == "accuracy" for bound in BOUNDS},  # and not a baseline's
    }
    return ".".join([*(meaning for meaning, holds in meanings.items() if holds), name])


def name_in(slot: str) -> str:
    return slot.rpartition(".")[2]


def is_in_score_units(slot: str) -> bool:
    return slot.startswith("graded.")


_TELLING = (("", "score units"), ("", "margin"), ("", "unpaired"), ("", "one score"), ("", *BOUNDS))
SLOTS = frozenset(slot_of(name, set(traits)) for name in INPUTS for traits in product(*_TELLING))
