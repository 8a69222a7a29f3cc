"""A link's query, read as a snapshot. Old links must keep working: docs/app.md has the format."""

import json
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from planner._catalog import ACCEPTED, ASSUMABLE, INPUTS, SPREADS, is_share
from planner._errors import InputError
from planner._inputs.checking import check_name, check_question, check_value, is_graded
from planner._inputs.stored_pilot import pilot_from_dict
from planner._inputs.typed import parse_typed
from planner._planning.overriding import DESIGN
from planner._study.study import is_sized
from planner._wording.bad_values import nearest
from planner._wording.numbers import label, show

from .boxes import entry_of
from .draft import REASONS, Draft, Waiver
from .presets import OPENING
from .schemes import BOUNDS, SCHEMES, bound_in, scheme_in
from .slots import SLOTS, is_in_score_units, name_in
from .snapshot import NO_COLUMNS, Snapshot, TableSetup
from .strata import rows_in
from .unused import not_taken

_BARE_NUMBER = re.compile(r"\s*[-+]?\d+\.?\d*\s*", re.ASCII)
_ONE_VALUE = SLOTS - {"strata"}
_WAIVERS = {f"{reason}.{slot}": Waiver(reason, slot) for reason in REASONS for slot in SLOTS}


def read_link(query: Mapping[str, Sequence[str]]) -> tuple[Snapshot, list[str]]:
    """What a link holds, and a sentence on each part of it that could not be used."""
    link = _Link(query)
    view, table = link.take("view"), link.table()
    return Snapshot(link.draft(), view, table), link.problems


class _Link:
    """Keys are taken off one at a time, so that a bad value costs only itself."""

    def __init__(self, query: Mapping[str, Sequence[str]]) -> None:
        self._query = dict(query)
        self.problems: list[str] = []

    def take(self, key: str, default: str = "") -> str:
        values = self._query.pop(key, [default])
        if len(set(values)) > 1:
            self.problems.append(f"The link gives {key} more than once, so the last value is used.")
        return values[-1]

    @contextmanager
    def _reading(self, key: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.problems.append(f"The link's {key} was left out: {error}")

    def _is_known(self, key: str, word: str, known: Collection[str]) -> bool:
        if word not in known:
            self.problems.append(f"The link's {key} was left out: “{word}” is not known.")
        return word in known

    def _words(self, key: str, known: Collection[str]) -> list[str]:
        return [word for word in self.take(key).split(",") if word and self._is_known(key, word, known)]

    def _word(self, key: str, known: Collection[str]) -> str:
        return "".join(self._words(key, known)[-1:])

    def _slots_under(self, prefix: str, slots: Collection[str] = SLOTS) -> Iterator[tuple[str, str]]:
        for key in [key for key in self._query if key.startswith(prefix)]:
            if self._is_known(key, key.removeprefix(prefix), slots):
                yield key, key.removeprefix(prefix)
            self._query.pop(key, None)

    def table(self) -> TableSetup:
        return TableSetup(
            self._word("table.cells", ACCEPTED),
            self._word("table.rows", INPUTS),
            self._word("table.columns", [*INPUTS, NO_COLUMNS]),
            {slot: tuple(self._query[key]) for key, slot in self._slots_under("list.")},
        )

    def draft(self) -> Draft:
        command = "power"
        with self._reading("question"):
            command = check_question(self.take("question", command))
        asked, scores = self._words("ask", INPUTS), self._word("scores", ("graded", "pass-fail"))
        draft, pinned_for = self._background(command), self.take("assumed_for")
        scheme, bound = self._word("with", (*SCHEMES, "none")), self._word("bound", (*BOUNDS, "none"))
        texts = {key: self.take(key) for key in list(self._query)}
        # An SD that is still to be asked for says as much about the scale as one that is given.
        inputs, pinned = self._plan(command, texts, graded=not set(asked).isdisjoint(SPREADS))
        if command == "power" and not (
            asked or scheme or bound or draft.entries or texts.keys() & INPUTS.keys()
        ):
            return OPENING

        graded = is_graded(inputs) or bool(texts.keys() & SPREADS & ACCEPTED[command].keys())
        wants_width = "half_width" in (*inputs, *asked) or ("half_width" in texts and "items" not in inputs)
        bound = bound.removeprefix("none") if bound else bound_in(texts)
        seeks_size = wants_width or (bound in (*texts, *asked) and not is_sized({*texts, *asked}))
        draft = replace(
            draft,
            question="precision" if command == "interval" and seeks_size else command,
            scheme_chosen=scheme.removeprefix("none") if scheme else scheme_in(inputs),
            bound_chosen=bound,
            graded_chosen=scores == "graded" if scores else graded,
        ).holding(inputs)
        self.problems += not_taken(draft, inputs, "link")
        draft = self._with_starting_values(draft, [name for name in draft.missing if name not in asked])
        draft = draft.pinning(pinned)
        return replace(draft, pinned_for=pinned_for) if pinned and pinned_for else draft

    def _background(self, command: str) -> Draft:
        """All but the inputs in use."""
        entries: dict[str, Any] = {}
        if "strata_rows" in self._query:
            with self._reading("strata_rows"):
                entries["strata"] = rows_in(self.take("strata_rows"))
        for key, slot in self._slots_under("kept.", _ONE_VALUE):
            with self._reading(key):
                entries[slot] = _read_value(name_in(slot), self.take(key), {}, {}, is_in_score_units(slot))
        for key, slot in self._slots_under("typed.", _ONE_VALUE):
            if (entry := entry_of(name_in(slot), self.take(key), is_in_score_units(slot))) is not None:
                entries[slot] = entry
        return Draft(
            command,
            entries,
            sizes=tuple(reversed(dict.fromkeys(reversed((*DESIGN, *self._words("sizes", DESIGN)))))),
            waivers=frozenset(_WAIVERS[word] for word in self._words("waived", _WAIVERS)),
            examples=frozenset(self._words("example", SLOTS)),
            pilot_warnings=tuple(self._query.pop("pilot_warning", ())),
        )

    def _plan(
        self, command: str, texts: Mapping[str, str], graded: bool
    ) -> tuple[dict[str, Any], dict[str, float]]:
        """The inputs in use, and the assumed values of a plan file."""
        inputs: dict[str, Any] = {}
        pinned: dict[str, float] = {}
        # The pilot, the strata and the SDs say whether scores are graded, which decides how a gap is read.
        for key in sorted(texts, key=lambda key: key not in ("pilot", "strata", *SPREADS)):
            name = key.removeprefix("assumed.")
            with self._reading(key):
                if name == key:
                    check_name(command, name)
                elif name not in ASSUMABLE:
                    raise InputError(f"It is never assumed. {nearest(name, ASSUMABLE)}")
                (inputs if name == key else pinned)[name] = _read_value(
                    name, texts[key], texts, inputs, graded
                )
        return inputs, pinned

    def _with_starting_values(self, draft: Draft, names: list[str]) -> Draft:
        for name in names:
            if INPUTS[name].numeric and (example := INPUTS[name].example) is not None:
                value, slot = example[draft.graded], draft.slot(name)
                draft = replace(
                    draft, entries={**draft.entries, slot: value}, examples=draft.examples | {slot}
                )
                self.problems.append(
                    f"The link has no usable {label(name)}, "
                    f"so it starts at {show(name, value, draft.graded)}, as an example."
                )
        return draft


def _read_value(
    name: str, text: str, texts: Mapping[str, str], known: Mapping[str, Any], graded: bool
) -> Any:
    if name == "pilot":
        try:
            data = json.loads(text)
        except (ValueError, RecursionError):
            raise InputError("Its numbers are cut short or damaged. Copy the whole link again.") from None
        return pilot_from_dict(data)
    graded = graded or bool(texts.keys() & SPREADS) or is_graded(known)
    if graded and not known.keys() & {"pilot", *SPREADS}:
        known = {"sd": INPUTS["sd"].high}  # the SD is not known, but scores are still graded
    # A bare 40 elsewhere in the link puts a bare 0.5 in doubt.
    percentages = {
        other: [typed]
        for other, typed in texts.items()
        if other in INPUTS and is_share(other, graded) and _BARE_NUMBER.fullmatch(typed)
        if 1 < abs(float(typed)) <= 100
    }
    return check_value(name, parse_typed(percentages | {name: [text]}, known)[name][0], graded)
