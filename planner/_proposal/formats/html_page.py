"""HTML: a fragment for notebooks and the clipboard, or one file that opens offline."""

import base64
import html
from collections.abc import Sequence

from ..blocks import Aside, Block, Bullets, Chart, Code, Heading, Paragraph
from ..sheet import Sheet
from .plain import one_line, title_of, visible

# Tables set no colour but a mid-grey rule, so they suit light and dark pages alike.
_RULE = "1px solid #888888"
_IMAGE = "width:100%;max-width:165mm;height:auto"
_PAGE_STYLE = """
body { font: 15px/1.45 Helvetica, Arial, sans-serif; color: #1a1a1a; background: #fff;
  max-width: 50em; margin: 2em auto; padding: 0 1em; overflow-wrap: break-word; }
h1 { font-size: 1.6em; line-height: 1.2; margin: 0 0 .4em; color: #17405f; }
h2 { font-size: 1.15em; margin: 1.1em 0 .3em; color: #17405f; break-after: avoid; }
p, ul { margin: .4em 0; }
ul { padding-left: 1.3em; }
pre { font-size: .85em; background: #f2f4f6; margin: .4em 0; padding: .5em .7em; white-space: pre-wrap; }
tr, pre, li { break-inside: avoid; }
@page { margin: 15mm 18mm; }
@media print {
  body { font-size: 9pt; line-height: 1.3; max-width: none; margin: 0; padding: 0; }
  div { overflow: visible !important; }
  table { break-inside: avoid; }
  td, th { padding-top: 1px !important; padding-bottom: 1px !important; }
}
"""


def render(blocks: Sequence[Block]) -> bytes:
    lines = [
        "<!DOCTYPE html>",
        '<html lang="en">',
        '<head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{html.escape(title_of(blocks))}</title>",
        f"<style>{_PAGE_STYLE}</style></head>",
        "<body>",
        *map(_block, blocks),
        "</body></html>\n",
    ]
    return "\n".join(lines).encode()


def fragment(blocks: Sequence[Block]) -> str:
    return "\n".join(map(_block, blocks))


def _escaped(text: str) -> str:
    # A dollar sign in an element of its own pairs with no other, even where the classes below are stripped.
    text = html.escape(visible(text)).replace("\n", "<br>")
    return text.replace("$", "<span>$</span>") if text.count("$") > 1 else text


def _block(block: Block) -> str:
    match block:
        case Heading(text, level):
            return f"<h{level}>{_escaped(text)}</h{level}>"
        case Paragraph(text, lead):
            opening = f"<strong>{_escaped(lead)}</strong> " if lead else ""
            return f"<p>{opening}{_escaped(text)}</p>"
        case Aside(text):
            return f'<p style="font-size:0.85em"><em>{_escaped(text)}</em></p>'
        case Bullets(points):
            return "<ul>" + "".join(f"<li>{_escaped(point)}</li>" for point in points) + "</ul>"
        case Code(text):
            return f"<pre><code>{html.escape(visible(text))}</code></pre>"
        case Chart(png, caption, description):
            source = f"data:image/png;base64,{base64.b64encode(png).decode()}"
            image = f'<img alt="{html.escape(one_line(description))}" src="{source}" style="{_IMAGE}">'
            words = f'<figcaption style="font-size:0.85em">{_escaped(caption)}</figcaption>'
            return f'<figure style="margin:0.6em 0;break-inside:avoid">{image}{words}</figure>'
        case Sheet():
            return _table(block)


def _cell(tag: str, text: str, align: str, style: str = "", attributes: str = "") -> str:
    style = f"border:none;padding:0.2em 0.8em;vertical-align:top;text-align:{align};{style}"
    return f'<{tag}{attributes} style="{style}">{_escaped(text)}</{tag}>'


def _row(cells: Sequence[str]) -> str:
    return f'<tr style="background:transparent">{"".join(cells)}</tr>'


def _table(sheet: Sheet) -> str:
    aligns = ["right" if right else "left" for right in sheet.right_aligned]
    above, below = f"border-top:{_RULE};", f"border-bottom:{_RULE};"
    head = []
    if sheet.spanner:
        span = f' scope="colgroup" colspan="{len(sheet.header) - 1}"'
        head.append(
            _row([_cell("th", "", "left", above), _cell("th", sheet.spanner, "center", above + below, span)])
        )
    rules = below if sheet.spanner else above + below
    names = zip(sheet.header, aligns, strict=True)
    head.append(_row([_cell("th", name, align, rules, ' scope="col"') for name, align in names]))
    body = [
        _row(
            [
                _cell(
                    "td",
                    cell.text,
                    align,
                    below * (line == len(sheet.rows))
                    + "font-weight:bold;" * cell.strong
                    + "white-space:nowrap;" * (align == "right"),
                )
                for cell, align in zip(row, aligns, strict=True)
            ]
        )
        for line, row in enumerate(sheet.rows, 1)
    ]
    # Not a <caption>: that wraps at a narrow table's width, and Google Docs drops it on pasting.
    caption = f'<p style="margin:0 0 0.4em;break-after:avoid"><strong>{_escaped(sheet.caption)}</strong></p>'
    label = html.escape(one_line(sheet.caption or sheet.header[0]))
    lines = [
        # The classes keep notebooks from reading dollar amounts as mathematics.
        '<div class="tex2jax_ignore mathjax_ignore" style="margin:0.6em 0 1em">',
        *([caption] if sheet.caption else []),
        f'<div style="overflow-x:auto"><table aria-label="{label}" '
        'style="border-collapse:collapse;border:none;margin:0 0 0.4em;color:inherit;font-size:inherit;'
        'font-variant-numeric:tabular-nums">',
        f"<thead>{''.join(head)}</thead><tbody>",
        *body,
        "</tbody></table></div>",
        *(f'<p style="margin:0.15em 0;font-size:0.85em">{_escaped(note)}</p>' for note in sheet.footnotes),
        "</div>",
    ]
    return "\n".join(lines)
