"""The pickers that show how the files were read, and what an edit in them asks for."""

from dataclasses import replace

from planner._reading import LIST_OPTIONS, READ_OPTIONS, predictions_of
from planner._wording.measures import name_of
from planner._wording.names import LABELS
from planner._wording.numbers import listed

from ..state.deciding import are_votes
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
# Those that only some evals have.
_EXTRA = {
    "stratum_column": {"task": "The task", "file": "The file's name"},
    "prompt_column": {"columns": "Each column of scores", "task": "The task", "file": "The file's name"},
    "judge_column": {},
    "truth_column": {},
    "difficulty_column": {},
}
_MOST_RUNS, _MOST_CLASSES = 10, 20  # that each get a measure of their own in the picker
# No file says what these could be.
_TYPED = ("run_separator", "score_map")


def sections_of(reading: Reading, request: Request, has_pair: bool = True) -> list[Section]:
    systems = {name: name for name in reading.results.models} if reading.results else {}
    is_open = len(systems) > 2 or "" in reading.pair
    options = (
        {"": "Any: plan from past pairs" if reading.pilot else "Not chosen"} | systems if is_open else systems
    )
    pair = [
        choice(role, role.capitalize(), options, name)
        for role, name in zip(_PAIR, reading.pair, strict=True)
        if len(systems) > 1 and has_pair
    ]
    wanted = options_named_in(reading.findings) | request.options.keys()
    possible = [*reading.offered, *_TYPED * bool(reading.previews), *wanted]
    names = [name for name in READ_OPTIONS if name in possible]
    single = [name for name in names if name not in (*LIST_OPTIONS, *_EXTRA)]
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


def extra_sections(reading: Reading, request: Request) -> list[Section]:
    wanted = options_named_in(reading.findings) | request.options.keys()
    names = [name for name in _EXTRA if name in (*reading.offered, *wanted)]
    names = [name for name in names if name != "difficulty_column" or reading.is_run]  # only an audit uses it
    if not names or (are_votes(reading.results) and not request.measure):
        return []
    controls = [*(_picker(name, reading, request) for name in names), _measure(reading, request)]
    is_used = bool(request.measure) or any(each.name in wanted for each in controls)
    return [Section("Strata, prompts, a judge, and measures such as F1", controls, folded=not is_used)]


def _measure(reading: Reading, request: Request) -> Control:
    measures = {name: name_of(name) for name in ("f1", "macro-f1", "auc")}
    if reading.results is not None:
        if (predictions := predictions_of(reading.results)) is not None:
            classes = predictions["truth"].unique()[:_MOST_CLASSES]
            measures |= {
                f"{kind}:{each}": f"{name_of(kind)} of “{each}”" for kind in ("f1", "auc") for each in classes
            }
        runs = int(reading.results.scores["runs"].max())
        for sign, words in (("@", "any"), ("^", "all")):
            counts = (
                count for count in range(2, runs + 1) if count <= _MOST_RUNS or count in (runs, 20, 50, 100)
            )
            measures |= {
                f"pass{sign}{count}": f"pass{sign}{count}: {words} of {count} runs" for count in counts
            }
    usual = {"": "The mean, or as planned", "mean": "The mean"} if reading.is_run else {"": "The mean"}
    options = usual | measures
    return choice(
        "measure",
        "Measure",
        options | {request.measure: options.get(request.measure, request.measure)},
        request.measure,
    )


def _picker(name: str, reading: Reading, request: Request) -> Control:
    chosen, offered = request.options.get(name, ""), reading.offered.get(name, ())
    if not offered:
        return Control(name, LABELS.lead(name), "text", READ_OPTIONS[name], chosen)
    in_use = values_in_use(name, reading.findings, reading.previews)
    found = f"{listed(in_use[:3])}{'…' * (len(in_use) > 3)} (found)" if in_use else "None found"
    unchosen = "None" if name in _EXTRA and (chosen or not in_use) else "Find it" if chosen else found
    options = {"": unchosen} | (_MAIN | _EXTRA).get(name, {}) | {value: value for value in offered}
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
    if edit.name == "measure":
        return replace(request, measure=edit.text)
    name, _, entry = edit.name.partition("-")
    if name not in LIST_OPTIONS:
        return request.with_options({name: edit.text.strip()}) if name in READ_OPTIONS else request
    if name in reading.offered:
        values = [value for value in _ticked(name, reading, request) if value != entry]
        return request.with_options({name: values + [entry] * (edit.text == "true")})
    values = list(request.options.get(name, []))
    values[int(entry) : int(entry) + 1] = [edit.text.strip()] * bool(edit.text.strip())
    return request.with_options({name: values})
