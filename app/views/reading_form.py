"""The pickers that show how the files were read, and what an edit in them asks for."""

from dataclasses import replace

from planner._reading import LIST_OPTIONS, READ_OPTIONS
from planner._wording.names import LABELS
from planner._wording.numbers import listed

from ..state.reading import Reading, Request
from ..state.reading_advice import options_named_in, values_in_use
from ..widgets.controls import Control, Edit, Section, choice

_PAIR = ("baseline", "candidate")
# The options that every reading has, with what they take besides a column.
_MAIN = {
    "model_column": {"file": "The file's name", "folder": "The folder's name", "none": "None"},
    "item_column": {"none": "None: go by row order"},
    "score_column": {},
    "run_column": {"file": "The file's name", "none": "None"},
    "cluster_column": {"none": "None"},
}
# No file says what these could be.
_TYPED = ("run_separator", "score_map")


def sections_of(reading: Reading, request: Request) -> list[Section]:
    systems = {name: name for name in reading.results.models} if reading.results else {}
    is_open = len(systems) > 2 or "" in reading.pair
    options = (
        {"": "Any: plan from past pairs" if reading.pilot else "Not chosen"} | systems if is_open else systems
    )
    pair = [
        choice(role, role.capitalize(), options, name)
        for role, name in zip(_PAIR, reading.pair, strict=True)
        if len(systems) > 1
    ]
    wanted = options_named_in(reading.findings) | request.options.keys()
    possible = [*reading.offered, *_TYPED * bool(reading.previews), *wanted]
    names = [name for name in READ_OPTIONS if name in possible]
    single = [name for name in names if name not in LIST_OPTIONS]
    in_sight = [name for name in single if name in _MAIN or name in wanted]
    return [
        Section("", pair + [_picker(name, reading, request) for name in in_sight]),
        *(_list(name, reading, request, name not in wanted) for name in names if name in LIST_OPTIONS),
        *(
            [Section("More ways to read them", rest, folded=True)]
            if (rest := [_picker(name, reading, request) for name in single if name not in in_sight])
            else []
        ),
    ]


def _picker(name: str, reading: Reading, request: Request) -> Control:
    chosen, offered = request.options.get(name, ""), reading.offered.get(name, ())
    if not offered:
        return Control(name, LABELS.lead(name), "text", READ_OPTIONS[name], chosen)
    in_use = values_in_use(name, reading.findings, reading.previews)
    found = f"{listed(in_use[:3])}{'…' * (len(in_use) > 3)} (found)" if in_use else "None found"
    options = {"": "Find it" if chosen else found} | _MAIN.get(name, {}) | {value: value for value in offered}
    return choice(name, LABELS.lead(name), options | {chosen: options.get(chosen, chosen)}, chosen)


def _list(name: str, reading: Reading, request: Request, folded: bool) -> Section:
    """A tick or a box for each value, since a value can hold a comma."""
    chosen, title = request.options.get(name, []), LABELS.lead(name)
    if offered := reading.offered.get(name):
        on = _ticked(name, reading, request)
        ticks = [
            Control(f"{name}-{value}", value, "flag", text=str(value in on).lower())
            for value in dict.fromkeys([*offered, *chosen])
        ]
        return Section(title, ticks, folded, css="ticks")
    boxes = [
        Control(f"{name}-{place}", f"{title}, entry {place + 1}", "text", text=text, placeholder="Add")
        for place, text in enumerate([*chosen, ""])
    ]
    return Section(
        title, [*boxes[:-1], replace(boxes[-1], help=READ_OPTIONS[name])], folded, css="values words"
    )


def _ticked(name: str, reading: Reading, request: Request) -> list[str]:
    scored = values_in_use("score_column", (), reading.previews)
    usual = [value for value in reading.offered[name] if name != "systems" or value in scored]
    return list(request.options.get(name, usual))


def edited(reading: Reading, request: Request, edit: Edit) -> Request:
    if edit.name in _PAIR:
        place = _PAIR.index(edit.name)
        other = reading.pair[place if reading.pair[1 - place] == edit.text != "" else 1 - place]
        return replace(request, pair=(other, edit.text) if place else (edit.text, other))
    name, _, entry = edit.name.partition("-")
    if name not in LIST_OPTIONS:
        return request.with_options({name: edit.text.strip()}) if name in READ_OPTIONS else request
    if name in reading.offered:
        values = [value for value in _ticked(name, reading, request) if value != entry]
        return request.with_options({name: values + [entry] * (edit.text == "true")})
    values = list(request.options.get(name, []))
    values[int(entry) : int(entry) + 1] = [edit.text.strip()] * bool(edit.text.strip())
    return request.with_options({name: values})
