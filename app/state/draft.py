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

from planner._catalog import INPUTS, default_is_implied, taken_by
from planner._catalog.declaration import Trait
from planner._engine.elementwise import round_up
from planner._inputs.checking import is_graded
from planner._inputs.pilot import Pilot
from planner._planning.overriding import DESIGN
from planner._study.guide import Guide
from planner._study.study import is_sized, traits_of

from .boxes import Typo
from .schemes import BOUNDS, SCHEME_OF, bound_in, scheme_in, schemes_of
from .slots import slot_of
from .strata import Row, Rows, rows_of, strata_of

QUESTIONS = {
    "power": "Can this eval resolve this gap?",
    "items": "How many items do I need?",
    "runs": "How many runs do I need?",
    "clusters": "How many clusters do I need?",
    "prompts": "How many prompts do I need?",
    "gap": "How small a gap can I resolve?",
    "cheapest": "Which design costs least?",
    "interval": "How sure can I be of one score?",
    "precision": "How many items for one score?",
}
# Why an entry is passed over: it is to be assumed, measured, searched for, or found by spreading the items.
REASONS = UNSURE, PILOT, SEARCH, SPREAD = "unsure", "pilot", "search", "spread"


class Waiver(NamedTuple):
    reason: str
    slot: str


_SPREADING = Waiver(SPREAD, "cluster_size")


@dataclass(frozen=True)
class Draft:
    question: str  # one of QUESTIONS
    entries: Mapping[str, Any] = field(default_factory=dict)  # by slot: a value, a Typo, or strata's Rows
    graded_chosen: bool = False  # a pilot in use overrules it
    scheme_chosen: str = ""  # one of SCHEMES
    bound_chosen: str = ""  # one of BOUNDS, in place of one score's error bar
    sizes: tuple[str, ...] = DESIGN  # from the one entered first to the one entered last
    waivers: frozenset[Waiver] = frozenset()
    examples: frozenset[str] = frozenset()  # the slots whose entries are not the user's own
    pinned: Mapping[str, float] = field(default_factory=dict)  # assumed values, as a plan file held them
    pinned_for: str = ""  # the `signature` of that file's plan
    pilot_warnings: tuple[str, ...] = ()  # about the files that the pilot was read from

    @classmethod
    def of(cls, command: str, inputs: Mapping[str, Any], pinned: Mapping[str, float] | None = None) -> Draft:
        """From a question as the planner names it."""
        bound = bound_in(inputs)
        question = "precision" if "half_width" in inputs or (bound and not is_sized(inputs)) else command
        draft = cls(question, {}, is_graded(inputs), scheme_in(inputs), bound)
        return draft.holding(inputs).pinning(pinned or {})

    def holding(self, inputs: Mapping[str, Any]) -> Draft:
        """With these entered all at once, each in the sense that the others give it."""
        deciding = replace(self, entries={**self.entries, **inputs})
        entries = {deciding.slot(name): value for name, value in inputs.items()}
        if "strata" in inputs:
            entries["strata"] = self.entries.get("strata") or rows_of(inputs["strata"])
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
        """Whether gaps are in a score's own units. Those of F1, AUC and pass@K are points."""
        return "graded" in self.traits and (self.pilot is None or self.pilot.measure == "mean")

    @property
    def bound(self) -> str:
        return self.bound_chosen if self.command == "interval" and not self.graded else ""

    @property
    def scheme(self) -> str:
        """The one that the user asks for, by the question or by choosing it."""
        return {"prompts": "prompts", "interval": ""}.get(self.command, self.scheme_chosen)

    @cached_property
    def schemes(self) -> tuple[str, ...]:
        """Those with controls. A pilot brings its strata or prompts along, and only offers its judge."""
        pilots = schemes_of(self.pilot)
        brought = (scheme for scheme in pilots if scheme != "judge")
        return tuple(dict.fromkeys(filter(None, (self.scheme, *brought)))) or pilots

    @property
    def rows(self) -> Rows:
        """The strata to edit: the user's, or else the names of the pilot's."""
        counts = self.pilot.stratum_items if self.pilot else {}
        return self.entries.get("strata") or tuple(Row(name, {}) for name, count in counts.items() if count)

    @cached_property
    def traits(self) -> frozenset[Trait]:
        """Clusters, runs and a test count as present, so that their controls stay within reach."""
        compares = self.command != "interval"
        paired = compares and (self.entries.get("paired", True) or self._is_waived("paired"))
        goal = self.entries.get("goal", INPUTS["goal"].default) if compares else INPUTS["goal"].default
        graded = self.graded_chosen if self.pilot is None else self.pilot.sd_diff is not None
        return traits_of(graded, paired, goal, self.pilot is not None, True, True) | {"test"}

    @cached_property
    def _senses(self) -> set[str]:
        return {
            *self.traits,
            self.bound,
            "score units" * self.graded,
            "one score" * (self.command == "interval"),
        }

    def slot(self, name: str) -> str:
        return slot_of(name, self._senses)

    @cached_property
    def applicable(self) -> tuple[str, ...]:
        """The inputs that mean something for this question, kind of score and goal."""
        unasked = {name for name, scheme in SCHEME_OF.items() if scheme not in self.schemes}
        unasked |= set(BOUNDS) - {self.bound}
        if self.command == "interval":  # a bound is always exact and one-sided
            unasked |= {"half_width", "sides", "method"} if self.bound else {"target_power"}
        taken = taken_by(self.question).items()
        return tuple(name for name, spec in taken if name not in unasked and not spec.lacks(self.traits))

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
        if "strata" in found:
            found["strata"] = strata_of(found["strata"], self.applicable)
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
        if "strata" in self.given and all("sd_diff" in row.cells for row in self.rows):
            spared.add("sd_diff")
        needed = {name for name in self.applicable if INPUTS[name].if_missing == "refused"}
        needed = (needed | {self.bound, *self._needed_by_scheme()}) - spared - self.given.keys()
        return [name for name in self.applicable if name in needed]

    def _needed_by_scheme(self) -> list[str]:
        if "strata" in self.in_use or (self.scheme == "strata" and not self.rows):
            return ["strata"]
        if self.scheme != "judge":
            return []
        size = "cost_per_judged" if self.question == "cheapest" and "judged" not in self.given else "judged"
        if "judge_correlation" in self.given or self.measures("judge_correlation"):
            return [size]
        return [size, "judge_agreement" if "judge_agreement" in self.applicable else "judge_correlation"]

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
        measured = getattr(self.pilot, "prompt_sd" if name == "prompts" else name, None)
        return INPUTS[name].measurable and measured is not None

    def reason_to_waive(self, name: str) -> str:
        """What would stand in for this input if it were left to the planner; empty if nothing would."""
        if self.question == "cheapest" and (INPUTS[name].searched_up_to or name == "judged"):
            return SEARCH
        is_guessed = INPUTS[name].if_missing == "assumed" and (
            name != "judge_correlation" or "pass/fail" in self.traits
        )
        return PILOT if self.measures(name) else UNSURE if is_guessed else ""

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

    def with_scheme(self, scheme: str) -> Draft:
        return replace(self, scheme_chosen=scheme)

    def with_bound(self, bound: str) -> Draft:
        return replace(self, bound_chosen=bound)

    def with_rows(self, rows: Rows) -> Draft:
        is_pilots = rows == self.with_value("strata", None).rows
        return self.with_value("strata", rows if rows and not is_pilots else None)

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
        numbers = (self.slot(name) for name in self.given if INPUTS[name].numeric or name == "strata")
        return replace(self, examples=frozenset(numbers))

    def adopted(self) -> Draft:
        """The example values on show become the user's own."""
        return replace(self, examples=self.examples - set(map(self.slot, self.given)))
