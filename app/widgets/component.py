"""The base of the page's own components, and its plain containers."""

from html import escape
from typing import Any

import panel as pn
import param
from panel.custom import JSComponent


class Component(JSComponent):
    def __init__(self, **params: Any) -> None:
        super().__init__(margin=0, **params)  # type: ignore[no-untyped-call, unused-ignore]


class Announcement(Component):
    """Markup that a screen reader reads out when it changes."""

    _esm = "announcement.js"
    html = param.String()


def stack(*children: Any, css: str = "stack", visible: bool = True) -> pn.Column:
    """app.css lays it out, by its class."""
    return pn.Column(*children, css_classes=css.split(), margin=0, visible=visible)


def markup(html: str = "", css: str = "prose") -> pn.pane.HTML:
    """`html` is run as it is, so any text of the user's in it must have been escaped."""
    return pn.pane.HTML(html, css_classes=[css], margin=0, disable_math=True)


def tag(name: str, text: str, css: str = "") -> str:
    """Text, escaped, in an element."""
    attributes = f' class="{css}"' if css else ""
    return f"<{name}{attributes}>{escape(text)}</{name}>"


def table(header: tuple[str, ...], rows: list[list[str]]) -> str:
    """`rows` holds whole cells, as markup."""
    head = "".join(tag("th", name) for name in header)
    body = "".join(f"<tr>{''.join(cells)}</tr>" for cells in rows)
    return f'<table class="plain"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'
