"""A form as plain data, which form.js draws."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple


@dataclass(frozen=True)
class Control:
    name: str
    label: str
    kind: Literal["number", "choice", "flag", "text", "button", "heading"]
    help: str = ""
    text: str = ""  # in the box, or the chosen option
    error: str = ""
    options: tuple[tuple[str, str], ...] = ()  # each one's value and label
    placeholder: str = ""
    disabled: bool = False
    wanted: bool = False  # the user is being asked for it
    css: str = ""  # its class in styles/form.css
    spoken: str = ""  # what a screen reader says, where the label needs the page around it
    value: float | None = None  # where the slider stands
    unit: str = ""
    stops: tuple[float, ...] = ()  # with none, there is no slider
    low: float | None = None  # the slider goes no further than what is feasible
    high: float | None = None
    source: str = ""  # where the value comes from, if not from the user
    derived: bool = False  # the value is the planner's, and follows the other inputs
    waiver: str = ""  # the label of a tick box such as "Not sure"
    waived: bool = False


@dataclass(frozen=True)
class Section:
    title: str
    controls: list[Control]
    folded: bool = False
    badge: str = ""
    css: str = ""


class Edit(NamedTuple):
    name: str
    text: str = ""  # what was typed or chosen; empty to leave the input out
    value: float | None = None  # from a slider, in place of text
    waive: bool | None = None  # from a tick box such as "Not sure"; `value` is then the one on show


def choice(name: str, label: str, options: Mapping[str, str], chosen: str, help: str = "") -> Control:
    return Control(name, label, "choice", help, chosen, options=tuple(options.items()))


def to_json(sections: Sequence[Section], edits_seen: int) -> str:
    return json.dumps({"sections": sections, "seen": edits_seen}, default=vars, separators=(",", ":"))
