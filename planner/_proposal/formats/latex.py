r"""LaTeX: tables to \input into a document that loads booktabs, and nothing else."""

import re
from collections.abc import Iterable, Sequence

from ..sheet import DASH, Sheet
from .plain import one_line
from .splitting import GUTTER, column_widths, parts

_WIDTH, _HEIGHT = 64, 32  # characters and rows that fit a page of the article class
_MOST_FLOATS = 8  # LaTeX holds only so many at once
_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {character: f"{{{character}}}" for character in "[]*"}  # these would be options of the \\ before them
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "`": r"\textasciigrave{}",
        '"': r"\textquotedbl{}",
        "±": r"\textpm{}",
        "×": r"\texttimes{}",
        DASH: r"\textemdash{}",
    }
)


def render(sheets: Sequence[Sheet]) -> bytes:
    tables = [_table(part) for sheet in sheets for part in parts(sheet, _WIDTH, _HEIGHT)]
    between = "\n\\clearpage\n" if len(tables) > _MOST_FLOATS else "\n\n"
    return ("% Needs \\usepackage{booktabs}.\n" + between.join(tables) + "\n").encode()


def _escaped(text: str) -> str:
    return re.sub(r"([-',])(?=\1)", r"\1{}", one_line(text).translate(_ESCAPES))  # -- is not a dash


def _row(texts: Iterable[str]) -> str:
    return " & ".join(texts) + r" \\"


def _table(sheet: Sheet) -> str:
    count = len(sheet.header)
    body = [_row(map(_escaped, sheet.header)), r"\midrule"]
    if sheet.spanner:
        spanner = rf"\multicolumn{{{count - 1}}}{{c}}{{{_escaped(sheet.spanner)}}}"
        body = [_row(["", spanner]), rf"\cmidrule(l){{2-{count}}}", *body]
    body += [
        _row(rf"\textbf{{{_escaped(cell.text)}}}" if cell.strong else _escaped(cell.text) for cell in row)
        for row in sheet.rows
    ]
    lines = [
        # The empty short caption keeps stand-ins for characters out of the list of tables.
        rf"\caption{'' if _escaped(sheet.caption).isascii() else '[]'}{{{_escaped(sheet.caption)}}}",
        r"\smallskip",
        *_tabular(sheet, body),
    ]
    if sheet.footnotes:
        notes = (rf"{_escaped(note)}\par" for note in sheet.footnotes)
        lines += [r"\par\medskip", r"{\footnotesize\raggedright", *notes, "}"]
    return "\n".join(
        [r"\begin{table}[htbp]", r"\centering", *_font_setup("".join(lines)), *lines, r"\end{table}"]
    )


def _tabular(sheet: Sheet, body: list[str]) -> list[str]:
    widths, right_aligned = column_widths(sheet), sheet.right_aligned
    columns, size = ["r" if right else "l" for right in right_aligned], []
    if (total := sum(widths) + GUTTER * (len(widths) - 1)) > _WIDTH:
        # Smaller type, and text columns that wrap in the room that the numbers leave.
        size = [r"\footnotesize\setlength{\tabcolsep}{3pt}"]
        texts = sum(width for width, right in zip(widths, right_aligned, strict=True) if not right)
        room = 1.45 * _WIDTH
        shrink = max(1 - (total - room) / max(texts, 1), 0.2)
        columns = [
            column if right or shrink >= 1 else rf"p{{{max(width * shrink, 8) / room:.3f}\linewidth}}"
            for column, width, right in zip(columns, widths, right_aligned, strict=True)
        ]
    begin = rf"\begin{{tabular}}{{{''.join(columns)}}}"
    return [*size, begin, r"\toprule", *body, r"\bottomrule", r"\end{tabular}"]


def _font_setup(source: str) -> list[str]:
    """pdfLaTeX stops at a character that it does not know, so each gets its code point as a stand-in."""
    unusual = sorted(character for character in set(source) if not character.isascii())
    if not unusual and r"\textquotedbl" not in source:
        return []
    lines = [
        "% LaTeX's default font encoding lacks straight quotes and many accents.",
        r"\ifcsname\encodingdefault\string\textquotedbl\endcsname\else\def\encodingdefault{T1}\normalfont\fi",
    ]
    for character in unusual:
        name = rf"u8:\detokenize{{{character}}}\endcsname"
        lines.append(
            rf"\ifcsname {name}\else\expandafter\def\csname {name}{{[U+{ord(character):04X}]\allowbreak}}\fi"
        )
    return lines
