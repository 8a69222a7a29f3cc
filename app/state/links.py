"""A whole plan in a link's query, and back. Old links must keep working: docs/app.md has the format."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from planner._catalog import ACCEPTED, ASSUMABLE, INPUTS, SPREADS, is_share
from planner._errors import InputError
from planner._inputs.checking import check_name, check_question, check_value
from planner._inputs.pilot import Pilot
from planner._inputs.stored_pilot import pilot_from_dict
from planner._inputs.typed import parse_typed
from planner._wording.bad_values import nearest

from .boxes import spelled_out
from .draft import Draft
from .presets import OPENING

_PINNED = "assumed."
_BARE_NUMBER = re.compile(r"\s*[-+]?\d+\.?\d*\s*", re.ASCII)


def query_of(draft: Draft) -> str:
    names = sorted(ACCEPTED[draft.command], key=lambda name: (name not in ("items", "gap"), name == "pilot"))
    pairs = {"question": draft.command}
    for name in names:
        if name in draft.typos:
            pairs[name] = spelled_out(name, draft.typos[name].text, draft.graded)
        elif name in draft.inputs:
            pairs[name] = _written(name, draft.inputs[name], draft.graded)
    pairs |= {_PINNED + name: _written(name, value, draft.graded) for name, value in draft.pinned.items()}
    return urlencode(pairs, errors="replace")


def _written(name: str, value: Any, graded: bool) -> str:
    if isinstance(value, Pilot):
        numbers = {key: part for key, part in value.to_dict().items() if part is not None}
        return json.dumps(numbers, separators=(",", ":"))
    if not INPUTS[name].numeric:
        return str(value).lower() if isinstance(value, bool) else str(value)
    if is_share(name, graded) and abs(value) == 1:
        return f"{value:.0%}"  # a bare 1 could be read as 1%
    return repr(value).removesuffix(".0")


def read_link(query: Mapping[str, Sequence[str]]) -> tuple[Draft, list[str]]:
    """The plan in a link, and a sentence on each part of it that could not be used."""
    if not query:
        return OPENING, []
    problems = [
        f"The link gives {key} more than once, so the last value is used."
        for key, values in query.items()
        if len(set(values)) > 1
    ]
    texts = {key: values[-1] for key, values in query.items()}
    try:
        command = check_question(texts.pop("question", "power"))
    except InputError as error:
        command = "power"
        problems.append(f"The link's question was left out: {error}")
    if not texts.keys() & INPUTS.keys() and command == "power":
        return OPENING, problems + _read_values(command, texts, {}, {})

    inputs: dict[str, Any] = {}
    pinned: dict[str, float] = {}
    problems += _read_values(command, texts, inputs, pinned)
    draft = Draft.of(command, inputs, pinned)
    draft = replace(draft, graded=draft.graded or bool(texts.keys() & SPREADS & ACCEPTED[command].keys()))
    if command == "interval" and "half_width" in texts and "items" not in inputs:
        draft = replace(draft, question="precision")
    draft, changes = draft.made_usable("link")
    return draft, problems + changes


def _read_values(
    command: str, texts: Mapping[str, str], inputs: dict[str, Any], pinned: dict[str, float]
) -> list[str]:
    """Fill `inputs` and `pinned`, one key at a time, so that a bad value costs only itself."""
    problems = []
    # The pilot and the SDs say whether scores are graded, which decides how a gap is read.
    for key in sorted(texts, key=lambda key: key not in ("pilot", *SPREADS)):
        name = key.removeprefix(_PINNED)
        try:
            check_name(command, name)
            if name != key and name not in ASSUMABLE:
                raise InputError(f"It is never assumed. {nearest(name, ASSUMABLE)}")
            (inputs if name == key else pinned)[name] = _read_value(name, texts[key], texts, inputs)
        except InputError as error:
            problems.append(f"The link's {key} was left out: {error}")
    return problems


def _read_value(name: str, text: str, texts: Mapping[str, str], known: Mapping[str, Any]) -> Any:
    if name == "pilot":
        try:
            data = json.loads(text)
        except (ValueError, RecursionError):
            raise InputError("Its numbers are cut short or damaged. Copy the whole link again.") from None
        return pilot_from_dict(data)
    graded = bool(texts.keys() & SPREADS) or getattr(known.get("pilot"), "sd_diff", None) is not None
    if graded and not known.keys() & {"pilot", *SPREADS}:
        known = {"sd": INPUTS["sd"].high}  # the SD is unreadable, but scores are still graded
    # A bare 40 elsewhere in the link puts a bare 0.5 in doubt.
    percentages = {
        other: [typed]
        for other, typed in texts.items()
        if other in INPUTS and is_share(other, graded) and _BARE_NUMBER.fullmatch(typed)
        if 1 < abs(float(typed)) <= 100
    }
    return check_value(name, parse_typed(percentages | {name: [text]}, known)[name][0], graded)
