"""The base of the page's own components, and its plain containers."""

from collections.abc import Sequence
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

import panel as pn
import param
from panel.custom import JSComponent


@cache
def _style(name: str) -> str:
    return (Path(__file__).parents[1] / "styles" / f"{name}.css").read_text(encoding="utf-8")


def styled(css: str, *sheets: str) -> dict[str, Any]:
    """A component's classes and stylesheets. Nothing is styled globally, since a notebook is not ours."""
    return {"css_classes": css.split(), "stylesheets": list(map(_style, ("base", *sheets))), "margin": 0}


class Component(JSComponent):
    def __init__(self, css: str, *sheets: str, **params: Any) -> None:
        super().__init__(**styled(css, *sheets), **params)  # type: ignore[no-untyped-call, unused-ignore]


class Announcement(Component):
    """Markup that a screen reader reads out when it changes, which an HTML pane's is not."""

    _esm = "announcement.js"
    html = param.String()

    def __init__(self) -> None:
        super().__init__("announcement", "text")

    def say(self, html: str) -> None:
        self.param.update(html=html, visible=bool(html))


def stack(*children: Any, css: str = "stack", visible: bool = True) -> pn.Column:
    """styles/page.css lays it out, by its class."""
    return pn.Column(*children, **styled(css, "page"), visible=visible)


def markup(html: str = "", css: str = "prose") -> pn.pane.HTML:
    """`html` is run as it is, so any text of the user's in it must have been escaped."""
    return pn.pane.HTML(html, **styled(css, "text"), disable_math=True)


def tag(name: str, text: str, css: str = "") -> str:
    """Text, escaped, in an element."""
    attributes = f' class="{css}"' if css else ""
    return f"<{name}{attributes}>{escape(text)}</{name}>"


def table(header: tuple[str, ...], rows: list[list[str]]) -> str:
    """`rows` holds whole cells, as markup."""
    head = "".join(tag("th", name) for name in header)
    body = "".join(f"<tr>{''.join(cells)}</tr>" for cells in rows)
    return f'<table class="plain"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'


def text_table(rows: Sequence[tuple[str, ...]]) -> str:
    """The first row is the header. A table that does not fit scrolls."""
    cells = [[tag("td", cell) for cell in row] for row in rows[1:]]
    return f'<div class="wide" tabindex="0">{table(rows[0], cells)}</div>'
