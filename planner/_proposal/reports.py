"""A plan as one or two pages for a proposal."""

import os
from dataclasses import replace
from itertools import compress

from .._errors import InputError
from .._files import write_whole
from .._planning.answers import Interval, Plan
from .._planning.grid import is_out_of_reach
from .._planning.reproduce import command
from .advice import BEYOND_SAMPLE_SIZE, how_to_analyse
from .assumptions import assumptions_sheet
from .blocks import Block, Bullets, Chart, Code, Heading, Paragraph
from .chart_file import chart_path
from .footnotes import warnings_on
from .grid_sheets import answer_sheet
from .methods import methods_paragraph
from .sheet import TABLE_FORMATS, Sheet, written
from .suffixes import checked_suffix, suffix_of
from .tables import table_for

REPORT_FORMATS = {suffix: TABLE_FORMATS[suffix] for suffix in (".docx", ".md", ".html")}


def report(plan: Plan | Interval, path: str | os.PathLike[str]) -> None:
    """Write a plan, or an interval, as one or two pages: Word (.docx), Markdown (.md) or HTML (.html).

    Markdown's chart is saved beside it, as NAME-chart.png.
    """
    suffix = suffix_of(path, REPORT_FORMATS, "report")
    blocks = _blocks(plan)
    if suffix != ".md":
        write_whole(path, written(blocks, suffix))
        return
    chart, picture = next(block for block in blocks if isinstance(block, Chart)), chart_path(path)
    blocks[blocks.index(chart)] = replace(chart, file_name=picture.name)
    write_whole(path, written(blocks, suffix))
    write_whole(picture, chart.png)


def render_report(answer: Plan | Interval, suffix: str) -> bytes:
    """One file, for a download: here Markdown embeds its chart."""
    suffix = checked_suffix(suffix, REPORT_FORMATS, "report")
    return written(_blocks(answer), suffix)


def _blocks(answer: Plan | Interval) -> list[Block]:
    if not isinstance(answer, Plan | Interval):
        raise InputError(
            f"plan is a {type(answer).__name__}, but must be a Plan or an Interval, as the questions return. "
            "Open a plan file with load(path); a table or a comparison has its own save(path)."
        )
    from .charts import chart_of  # Matplotlib is slow to load

    verdict = answer._verdict
    test_advice = [finding for finding in verdict.findings if finding.startswith("Analyse with")]
    findings = [finding for finding in verdict.findings if finding not in test_advice]
    findings += [f"Note: {note}" for note in verdict.notes]
    return [
        Heading((answer.title or "").strip() or "Evaluation plan", 1),
        Heading("Recommendation"),
        Paragraph(verdict.meaning, lead=verdict.headline),
        *([Bullets(tuple(findings))] if findings else []),
        chart_of(answer),
        Heading("Methods"),
        Paragraph(methods_paragraph(answer)),
        Heading("Assumptions"),
        assumptions_sheet(answer),
        Heading("Sensitivity"),
        _sensitivity(answer),
        Heading("How to analyse the results"),
        *how_to_analyse(answer, test_advice),
        Heading("What no sample size fixes"),
        BEYOND_SAMPLE_SIZE,
        Heading("Reproduce this plan"),
        Code(command(answer)),
    ]


def _sensitivity(answer: Plan | Interval) -> Sheet:
    grid = table_for(answer)._grid
    # A column of impossible inputs says nothing; one that is out of reach says a lot.
    possible = [any(not why or is_out_of_reach(why) for why in whys) for whys in grid.reasons.T]
    if grid.columns is not None and any(possible) and not all(possible):
        columns = {grid.columns.name: compress(grid.columns.values, possible)}
        grid = table_for(answer, rows=grid.rows.name, columns=columns)._grid
    untitled = replace(grid, given={name: value for name, value in grid.given.items() if name != "title"})
    derived = set(answer.assumed) - {"accuracy", grid.rows.name, grid.columns and grid.columns.name}
    anew = "; assumed values are derived anew for each cell" if derived else ""
    said = set(warnings_on([answer._request]))
    warnings = [note for note in warnings_on(grid.solved) if note not in said]
    return answer_sheet(untitled, answer, (f"The test and the other inputs are as above{anew}.", *warnings))
