"""All that one tab has entered, and which of it the present question is given.

Choosing a question, a goal or a kind of score never touches an entry: `given` is derived anew from them.
Every edit makes a new Draft, so a worker thread can keep an old one.
"""

from __future__ import annotations

import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from planner._catalog import INPUTS, default_is_implied, in_group, taken_by
from planner._catalog.declaration import Group, Trait
from planner._engine.elementwise import round_up
from planner._inputs.checking import is_graded
from planner._inputs.pilot import Pilot
from planner._planning.overriding import DESIGN
from planner._study.guide import Guide
from planner._study.study import traits_of

from .slots import slot_of

QUESTIONS = {
    "power": "Can this eval resolve this gap?",
    "items": "How many items do I need?",
    "runs": "How many runs do I need?",
    "clusters": "How many clusters do I need?",
    "gap": "How small a gap can I resolve?",
    "cheapest": "Which design costs least?",
    "interval": "How wide is one score's error bar?",
    "precision": "How many items for an error bar?",
}
# Why an entry is passed over: it is to be assumed, measured, searched for, or found by spreading the items.
REASONS = UNSURE, PILOT, SEARCH, SPREAD = "unsure", "pilot", "search", "spread"


class Typo(NamedTuple):
    text: str
    message: str


class Waiver(NamedTuple):
    reason: str
    slot: str


_SPREADING = Waiver(SPREAD, "cluster_size")


@dataclass(frozen=True)
class Draft:
    question: str  # one of QUESTIONS
    entries: Mapping[str, Any] = field(default_factory=dict)  # by slot: a value, or a Typo
    graded_chosen: bool = False  # a pilot in use overrules it
    sizes: tuple[str, ...] = DESIGN  # from the one entered first to the one entered last
    waivers: frozenset[Waiver] = frozenset()
    examples: frozenset[str] = frozenset()  # the slots whose entries are not the user's own
    pinned: Mapping[str, float] = field(default_factory=dict)  # assumed values, as a plan file held them
    pinned_for: str = ""  # the `signature` of that file's plan
    pilot_warnings: tuple[str, ...] = ()  # about the files that the pilot was read from

    @classmethod
    def of(cls, command: str, inputs: Mapping[str, Any], pinned: Mapping[str, float] | None = None) -> Draft:
        """From a question as the planner names it."""
        question = "precision" if "half_width" in inputs else command
        return cls(question, graded_chosen=is_graded(inputs)).holding(inputs).pinning(pinned or {})

    def holding(self, inputs: Mapping[str, Any]) -> Draft:
        """With these entered all at once, each in the sense that the others give it."""
        deciding = replace(self, entries={**self.entries, **inputs})
        entries = {deciding.slot(name): value for name, value in inputs.items()}
        draft = replace(self, entries={**self.entries, **entries})
        if (
            inputs.keys() >= set(DESIGN)
            and round_up(inputs["items"] / inputs["cluster_size"]) != inputs["clusters"]
        ):
            draft = replace(draft, sizes=("items", "clusters", "cluster_size"))
        if self.question == "clusters" and "items" in inputs and "items" not in draft.given:
            draft = replace(draft, waivers=draft.waivers | {_SPREADING})
        return draft

    def pinning(self, assumed: Mapping[str, float]) -> Draft:
        return replace(self, pinned=dict(assumed), pinned_for=self.signature if assumed else "")

    # What follows from the entries.

    @property
    def command(self) -> str:
        """The planner's name for the question."""
        return "interval" if self.question == "precision" else self.question

    @property
    def pilot(self) -> Pilot | None:
        """The pilot, if this question takes one."""
        return self.entries.get("pilot") if self.question in INPUTS["pilot"].questions else None

    @property
    def graded(self) -> bool:
        return self.graded_chosen if self.pilot is None else self.pilot.sd_diff is not None

    @cached_property
    def traits(self) -> frozenset[Trait]:
        """Clusters, runs and a test count as present, so that their controls stay within reach."""
        compares = self.command != "interval"
        paired = compares and (self.entries.get("paired", True) or self._is_waived("paired"))
        goal = self.entries.get("goal", INPUTS["goal"].default) if compares else INPUTS["goal"].default
        return traits_of(self.graded, paired, goal, self.pilot is not None, True, True) | {"test"}

    def slot(self, name: str) -> str:
        return slot_of(name, self.traits)

    @cached_property
    def applicable(self) -> tuple[str, ...]:
        """The inputs that mean something for this question, kind of score and goal."""
        later = {*in_group(Group.STRATA, Group.PROMPTS, Group.JUDGE), "below", "above"}
        later |= {"sides", "target_power"} if self.command == "interval" else set()
        taken = taken_by(self.question).items()
        return tuple(name for name, spec in taken if not spec.lacks(self.traits) and name not in later)

    @cached_property
    def in_use(self) -> dict[str, Any]:
        """The entries that this question takes, by name, typos among them."""
        slots = {name: self.slot(name) for name in self.applicable}
        found = {
            name: self.entries[slot]
            for name, slot in slots.items()
            if slot in self.entries
            and not self._is_waived(slot)
            and not self._is_implied(name, self.entries[slot])
        }
        sizes = self._sizes_among(found)
        return {name: value for name, value in found.items() if name in sizes or name not in DESIGN}

    @cached_property
    def given(self) -> dict[str, Any]:
        """What the planner is asked with."""
        return {name: value for name, value in self.in_use.items() if not isinstance(value, Typo)}

    @property
    def typos(self) -> dict[str, Typo]:
        return {name: value for name, value in self.in_use.items() if isinstance(value, Typo)}

    @property
    def kept(self) -> dict[str, Any]:
        """The entries that wait for another question, by slot."""
        used = set(map(self.slot, self.in_use))
        return {slot: value for slot, value in self.entries.items() if slot not in used}

    @cached_property
    def missing(self) -> list[str]:
        """The inputs that cannot be assumed, and that the user has yet to give."""
        spared = {name for name in self.applicable if self.measures(name)}
        if "margin" in self.traits:
            spared.add("gap")
        if self.question == "clusters" or {"clusters", "cluster_size"} <= spared | self.in_use.keys():
            spared.add("items")
        return [
            name
            for name in self.applicable
            if INPUTS[name].if_missing == "refused" and name not in spared and name not in self.given
        ]

    @property
    def signature(self) -> str:
        numbers = sorted((name, value) for name, value in self.given.items() if INPUTS[name].unit != "text")
        return f"{zlib.crc32(repr((self.command, numbers)).encode(errors='replace')):08x}"

    @cached_property
    def guide(self) -> Guide:
        pinned = self.pinned if self.pinned and self.pinned_for == self.signature else {}
        examples = frozenset(name for name in self.given if self.slot(name) in self.examples)
        return Guide(pinned=pinned, examples=examples)

    def measures(self, name: str) -> bool:
        return INPUTS[name].measurable and getattr(self.pilot, name, None) is not None

    def reason_to_waive(self, name: str) -> str:
        """What would stand in for this input if it were left to the planner; empty if nothing would."""
        if self.question == "cheapest" and INPUTS[name].searched_up_to:
            return SEARCH
        return PILOT if self.measures(name) else UNSURE if INPUTS[name].if_missing == "assumed" else ""

    @cached_property
    def _reasons(self) -> list[str]:
        holds = (True, self.pilot is not None, self.question == "cheapest", self.question == "clusters")
        return [reason for reason, held in zip(REASONS, holds, strict=True) if held]

    def _is_waived(self, slot: str) -> bool:
        return any(waiver.slot == slot and waiver.reason in self._reasons for waiver in self.waivers)

    def _is_implied(self, name: str, value: Any) -> bool:
        return value == INPUTS[name].default and default_is_implied(
            self.command, name, self.pilot is not None
        )

    def _sizes_among(self, found: Mapping[str, Any]) -> list[str]:
        """Any two sizes give the third, and a question may work one out. Those entered last are used."""
        if self.question == "clusters":
            has_clusters = "clusters" in self.entries and not self._is_waived("clusters")
            spreads = _SPREADING in self.waivers or has_clusters
            return ["cluster_size"] if "cluster_size" in found else ["items"] * spreads
        room = 1 if self.question in ("items", "precision") else 2
        return [name for name in self.sizes if name in found][-room:]

    # Edits.

    def with_question(self, question: str) -> Draft:
        return replace(self, question=question)

    def with_scores(self, graded: bool) -> Draft:
        return replace(self, graded_chosen=graded)

    def with_value(self, name: str, value: Any) -> Draft:
        """None empties the slot."""
        slot, entries = self.slot(name), dict(self.entries)
        entries[slot] = value
        if value is None or self._is_implied(name, value):
            del entries[slot]
        draft = replace(self.with_waiver(name, False), entries=entries, examples=self.examples - {slot})
        if name not in DESIGN:
            return draft
        waivers = draft.waivers
        if name == "cluster_size" or (name, self.question) == ("items", "clusters"):
            waivers = (
                waivers | {_SPREADING} if name == "items" and value is not None else waivers - {_SPREADING}
            )
        sizes = (*(each for each in self.sizes if each != name), name)
        is_usual = list(filter(entries.__contains__, sizes)) == list(filter(entries.__contains__, DESIGN))
        return replace(draft, sizes=DESIGN if is_usual else sizes, waivers=waivers)

    def with_waiver(self, name: str, waived: bool) -> Draft:
        """Leave an input to the planner, or take it back. What was entered for it stays."""
        slot = self.slot(name)
        if not waived:
            return replace(self, waivers=self.waivers - {Waiver(reason, slot) for reason in self._reasons})
        reason = self.reason_to_waive(name)
        return (
            replace(self, waivers=self.waivers | {Waiver(reason, slot)})
            if reason and slot in self.entries
            else self
        )

    def with_pilot(self, pilot: Pilot | None, warnings: tuple[str, ...] = ()) -> Draft:
        """Its estimates stand in for what was entered for them, until it is stopped with None."""
        entries = {slot: value for slot, value in self.entries.items() if slot != "pilot"}
        waivers = frozenset(waiver for waiver in self.waivers if waiver.reason != PILOT)
        draft = replace(self, entries=entries, waivers=waivers, pilot_warnings=warnings)
        if pilot is None:
            return draft
        question = self.question if self.question in INPUTS["pilot"].questions else "power"
        draft = replace(draft, question=question, entries=entries | {"pilot": pilot})
        overruled = {
            *filter(draft.measures, INPUTS),
            "paired",
            *["clusters"] * draft.measures("cluster_size"),
        }
        return replace(draft, waivers=waivers | {Waiver(PILOT, slot) for slot in overruled & entries.keys()})

    def as_example(self) -> Draft:
        numbers = (self.slot(name) for name in self.given if INPUTS[name].numeric)
        return replace(self, examples=frozenset(numbers))

    def adopted(self) -> Draft:
        """The example values on show become the user's own."""
        return replace(self, examples=self.examples - set(map(self.slot, self.given)))
