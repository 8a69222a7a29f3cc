"""How the files were read: any question about them, their first rows, and how to read them otherwise."""

from collections.abc import Callable
from functools import partial
from html import escape

from planner._reading import Choice, Preview, Question, account_of, notes_of
from planner._wording.names import LABELS
from planner._wording.numbers import counted

from ..state.outcome import explain
from ..state.reading import Reading, Request
from ..widgets.buttons import press
from ..widgets.component import Announcement, markup, stack, tag
from ..widgets.controls import Edit
from ..widgets.form import Form
from .reading_form import edited, extra_sections, sections_of

_ROWS, _COLUMNS, _LETTERS, _CHOICES = 5, 40, 80, 15


class ReadingPanel:
    def __init__(self, on_request: Callable[[Request], None], holds_extras: bool = True) -> None:
        """Unless it holds them, the view finds a place for `extras`."""
        self._on_request, self._reading, self._request = on_request, Reading(Request()), Request()
        self._problem, self._choices = Announcement(), stack()
        self._rows, self._form, self._account = markup(), Form(self._edit, "pair"), markup()
        self.extras = Form(self._edit, "pair")
        pickers = self._form, *[self.extras] * holds_extras
        self.layout = stack(self._problem, self._choices, self._rows, *pickers, self._account, visible=False)

    def show(self, reading: Reading | None, request: Request, has_pair: bool = True) -> None:
        """`request` is ahead of the reading's own while the files are being read again."""
        self.layout.visible = self.extras.visible = reading is not None
        if reading is None:
            return
        if reading is not self._reading:
            self._show_problem(reading.error)
            self._rows.object, self._account.object = _first_rows(reading), _account(reading)
        self._reading, self._request = reading, request
        self._form.draw(sections_of(reading, request, has_pair))
        self.extras.draw(extra_sections(reading, request))

    def _show_problem(self, error: Exception | None) -> None:
        choices = error.choices if isinstance(error, Question) else ()
        self._choices.objects = [
            press(_words(each), partial(self._choose, each)) for each in choices[:_CHOICES]
        ]
        self._choices.visible = bool(choices)
        if isinstance(error, Question):
            more = " There are more in the pickers below." * (len(choices) > _CHOICES)
            self._problem.say(tag("p", f"{error.about.text(LABELS)} Choose how to read it.{more}", "note"))
        else:
            self._problem.say(tag("p", explain(error), "problem") if error else "")

    def _choose(self, choice: Choice) -> None:
        self._on_request(self._request.with_options(choice.options))

    def _edit(self, edit: Edit) -> None:
        self._on_request(edited(self._reading, self._request, edit))


def _words(choice: Choice) -> str:
    examples = ", ".join(value[:_LETTERS] for value in choice.values if "score_map" not in choice.options)
    return choice.meaning.text(LABELS) + (f" ({examples})" if examples else "")


def _first_rows(reading: Reading) -> str:
    if not reading.previews:
        return ""
    preview = reading.previews[-1 if reading.results is None else 0]
    places = sorted(
        range(len(preview.columns)), key=lambda place: preview.columns[place] not in preview.roles
    )

    def row(cells: tuple[str, ...]) -> str:
        return "".join(
            tag("td", cells[place][:_LETTERS], "used" * (preview.columns[place] in preview.roles))
            for place in places[:_COLUMNS]
        )

    head = "".join(_header(preview, preview.columns[place]) for place in places[:_COLUMNS])
    body = "".join(f"<tr>{row(cells)}</tr>" for cells in preview.rows[:_ROWS])
    others = len({file for each in reading.previews for file in each.files}) - 1
    caption = (
        f"{min(_ROWS, preview.row_count)} of the {counted(preview.row_count, 'row')} in {preview.files[0]}"
    )
    caption += f", one of {others + 1:,} files" if others else ""
    return (
        tag("h2", caption)
        + f'<div class="wide" tabindex="0"><table class="plain rows"><tr>{head}</tr>{body}</table></div>'
    )


def _header(preview: Preview, column: str) -> str:
    role = preview.roles.get(column, "")
    words = f"one {preview.across}'s score" if role == "score" and preview.across else role or "not used"
    return f'<th class="{"used" * bool(role)}">{escape(column)}{tag("span", words, "role")}</th>'


def _account(reading: Reading) -> str:
    if reading.results is None:
        return ""
    notes = "".join(tag("li", note.text(LABELS)) for note in notes_of(reading.results))
    account = tag("pre", account_of(reading.results, LABELS, with_notes=False))
    return (
        tag("h2", "How the files were read")
        + account
        + f'<ul class="findings reading">{notes}</ul>' * bool(notes)
    )
