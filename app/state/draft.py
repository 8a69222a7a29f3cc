"""What one tab has entered so far. Every edit makes a new Draft, so a worker thread can keep an old one."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from planner._catalog import INPUTS, default_is_implied, in_group, taken_by
from planner._catalog.declaration import Group, Trait
from planner._catalog.estimates import MEASURES
from planner._engine.decision import MARGIN_GOALS
from planner._inputs.checking import is_graded
from planner._inputs.pilot import Pilot
from planner._planning.overriding import DESIGN, overridden
from planner._study.study import traits_of
from planner._wording.numbers import show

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
COSTS = in_group(Group.COSTS)


class Typo(NamedTuple):
    text: str
    message: str


@dataclass(frozen=True)
class Draft:
    question: str  # one of QUESTIONS
    inputs: Mapping[str, Any]
    graded: bool = False
    pinned: Mapping[str, float] = field(default_factory=dict)  # assumed values, as a plan file held them
    typos: Mapping[str, Typo] = field(default_factory=dict)  # there is no answer until these are fixed
    # Values that the present question has no use for. They return when it has.
    set_aside: Mapping[tuple[str, bool], Any] = field(default_factory=dict)

    @classmethod
    def of(cls, command: str, inputs: Mapping[str, Any], pinned: Mapping[str, float] | None = None) -> Draft:
        """From a question as the planner names it."""
        question = "precision" if "half_width" in inputs else command
        return cls(question, dict(inputs), is_graded(inputs), dict(pinned or {}))

    @property
    def command(self) -> str:
        """The planner's name for the question."""
        return "interval" if self.question == "precision" else self.question

    @property
    def pilot(self) -> Pilot | None:
        return self.inputs.get("pilot")

    @property
    def _paired(self) -> bool:
        return self.command != "interval" and self.inputs.get("paired", True)

    @property
    def traits(self) -> frozenset[Trait]:
        """Clusters and runs count as present, so that their controls stay within reach."""
        goal, has_pilot = self.inputs.get("goal", INPUTS["goal"].default), self.pilot is not None
        return traits_of(self.graded, self._paired, goal, has_pilot, clustered=True, repeats=True) | {"test"}

    def applicable(self) -> set[str]:
        """The inputs that mean something for this question, kind of score and goal."""
        return {name for name, spec in taken_by(self.question).items() if spec.matters(self.traits)}

    def required(self) -> set[str]:
        """The inputs without which there is no question."""
        names = {name for name in self.applicable() if INPUTS[name].if_missing == "refused"}
        names -= {name for name in MEASURES if getattr(self.pilot, name, None) is not None}
        if "margin" in self.traits:
            names.discard("gap")
        if self.question == "clusters" or {"clusters", "cluster_size"} <= self.inputs.keys():
            names.discard("items")
        return names

    def with_value(self, name: str, value: Any) -> Draft:
        """None takes the value away, so that it is assumed, measured or the default."""
        changes = {} if value is None else {name: value}
        inputs = {key: kept for key, kept in self.inputs.items() if key != name} | changes
        if changes and name in DESIGN:
            inputs, _ = overridden(self.command, inputs, changes)
        if value == INPUTS[name].default and default_is_implied(self.command, name, self.pilot is not None):
            inputs.pop(name, None)
        edited = replace(
            self,
            inputs=inputs,
            pinned=self.pinned if name == "title" else {},
            typos={key: typo for key, typo in self.typos.items() if key != name},
        )
        if name == "goal" and (value in MARGIN_GOALS) != (self.inputs.get("goal") in MARGIN_GOALS):
            return edited._with_gap_for_goal()._settled()
        if name == "paired":
            return edited._with_icc_from(self)._settled()
        return edited._settled() if name in ("goal", "pilot") else edited._completed()

    def with_typo(self, name: str, typo: Typo) -> Draft:
        return replace(self, typos={**self.typos, name: typo})

    def with_question(self, question: str) -> Draft:
        draft = replace(self, question=question, pinned={})._with_icc_from(self)._settled()
        inputs, aside = dict(draft.inputs), dict(draft.set_aside)
        if question == "clusters" and "items" in inputs:
            aside["items", False] = inputs.pop("items")
        if inputs.get("cluster_size") == 1 and "clusters" not in inputs:
            del inputs["cluster_size"]
        if question == "clusters" and not (draft.pilot and draft.pilot.cluster_size):
            inputs.setdefault("cluster_size", self._example("cluster_size"))
        if question == "cheapest" and not inputs.keys() & COSTS:
            inputs["cost_per_item"] = self._example("cost_per_item")
        room = 1 if question in ("items", "clusters", "precision") else 2
        if len(inputs.keys() & DESIGN) > room:
            # The design that was on show stays; a size that has just returned gives way to it.
            inputs.pop("items" if room == 2 and "items" not in self.inputs else "clusters", None)
        return replace(draft, inputs=inputs, set_aside=aside)._completed()

    def with_scores(self, graded: bool) -> Draft:
        """A gap in points means nothing on another scale, so each kind of score keeps its own."""
        if graded == self.graded:
            return self
        leaving = [name for name in self.inputs if INPUTS[name].unit in ("points", "pilot")]
        return replace(self._putting_aside(leaving), graded=graded, pinned={})._settled()

    def with_pilot(self, pilot: Pilot) -> Draft:
        """The pilot's estimates take the place of what was entered for them."""
        draft = self.with_question("power") if self.command == "interval" else self
        draft = draft.with_scores(pilot.sd_diff is not None).with_value("paired", None)
        replaced = {name for name in MEASURES if getattr(pilot, name) is not None}
        replaced |= {
            name for name, spec in INPUTS.items() if "no pilot" in spec.only_with
        }  # a pilot's scores already hold them
        if "cluster_size" in replaced:
            replaced.add("clusters")
        inputs = {name: value for name, value in draft.inputs.items() if name not in replaced}
        typos = {name: typo for name, typo in draft.typos.items() if name not in replaced}
        return replace(draft, inputs=inputs, typos=typos).with_value("pilot", pilot)

    def made_usable(self, origin: str) -> tuple[Draft, list[str]]:
        """A loaded plan as the form can show it, and a sentence on each change that this took."""
        applicable = self.applicable()
        unused = [name for name in self.inputs if name not in applicable]
        kept = {name: value for name, value in self.inputs.items() if name in applicable}
        draft = replace(self, inputs=kept)._completed()
        changes = [
            f"The {origin}'s {name} was left out: it does not go with the other inputs." for name in unused
        ]
        changes += [
            f"The {origin} has no usable {name}, so it starts at {show(name, value, self.graded)}."
            for name, value in draft.inputs.items()
            if name not in kept
        ]
        return draft, changes

    def _example(self, name: str) -> Any:
        example = INPUTS[name].example
        assert example is not None
        return example[self.graded]

    def _completed(self) -> Draft:
        """With a starting value for each required input that has none."""
        missing = {name: self._example(name) for name in sorted(self.required() - self.inputs.keys())}
        return replace(self, inputs={**self.inputs, **missing})

    def _with_gap_for_goal(self) -> Draft:
        """With a margin, the gap is what is expected (usually 0); without one, what is to be detected."""
        inputs, aside = dict(self.inputs), dict(self.set_aside)
        gap = inputs.pop("gap", None)
        if self.inputs.get("goal") in MARGIN_GOALS and gap is not None:
            aside["gap", self.graded] = gap
        return replace(self, inputs=inputs, set_aside=aside)

    def _with_icc_from(self, before: Draft) -> Draft:
        """The ICC of the differences and that of the scores are different numbers, so each waits its turn."""
        if "icc" not in self.inputs:
            return self
        shelved = before._putting_aside(["icc"]).set_aside
        return replace(self._putting_aside(["icc"]), set_aside=shelved)

    def _shelf(self, name: str) -> tuple[str, bool]:
        if name == "icc":
            return name, self._paired
        return name, self.graded and INPUTS[name].unit in ("points", "pilot")

    def _putting_aside(self, names: list[str]) -> Draft:
        return replace(
            self,
            inputs={name: value for name, value in self.inputs.items() if name not in names},
            set_aside={**self.set_aside, **{self._shelf(name): self.inputs[name] for name in names}},
            typos={name: typo for name, typo in self.typos.items() if name not in names},
        )

    def _settled(self) -> Draft:
        """Just the applicable inputs: the others are put aside, and those that apply again come back."""
        draft = self
        for last in (False, True):  # the goal, pairing or pilot may return first, and decide the rest
            applicable = draft.applicable()
            draft = draft._putting_aside([name for name in draft.inputs if name not in applicable])
            inputs, aside = dict(draft.inputs), dict(draft.set_aside)
            for name in sorted(applicable, key=lambda name: name != "goal"):
                waits = (name == "icc" and not last) or (name == "gap" and inputs.get("goal") in MARGIN_GOALS)
                if draft._shelf(name) in aside and not waits:
                    inputs.setdefault(name, aside.pop(draft._shelf(name)))
            typos = {name: typo for name, typo in draft.typos.items() if name in applicable}
            draft = replace(draft, inputs=inputs, set_aside=aside, typos=typos)
        return draft._completed()
