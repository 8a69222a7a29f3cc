"""A plan as one or two pages for a proposal."""

import os
from dataclasses import replace
from itertools import compress

from .._errors import InputError
from .._files import write_whole
from .._planning.grid import is_out_of_reach
from .._planning.plan import Interval, Plan, study_of, verdict_of
from .._planning.reproduce import command
from .._wording import conflicts, details, looks, tables
from .._wording import reports as say
from .._wording.names import KEYWORDS, Names
from .analysis_advice import how_to_analyse
from .around import grid_around
from .blocks import Block, Bullets, Chart, Code, Heading, Paragraph
from .chart_file import chart_paths
from .exporting import TABLE_FORMATS, written
from .footnotes import warnings_on
from .grid_sheets import answer_sheet
from .inputs_sheet import inputs_sheet
from .methods import methods_paragraph
from .nearby_sheet import nearby_sheets
from .schedule_blocks import schedule_blocks
from .sheet import Sheet
from .suffixes import checked_suffix, suffix_of

REPORT_FORMATS = {suffix: TABLE_FORMATS[suffix] for suffix in (".docx", ".md", ".html")}


def report(plan: Plan | Interval, path: str | os.PathLike[str]) -> None:
    """Write a plan, or an interval, as one or two pages: Word (.docx), Markdown (.md) or HTML (.html).

    Markdown's chart is saved beside it, as NAME-chart.png.
    """
    suffix_of(path, REPORT_FORMATS, "report")  # before the work
    write_document(_blocks(plan, KEYWORDS), path)


def write_document(blocks: list[Block], path: str | os.PathLike[str]) -> None:
    suffix, pictures = suffix_of(path, REPORT_FORMATS, "report"), {}
    if suffix == ".md":
        charts = [index for index, block in enumerate(blocks) if isinstance(block, Chart)]
        for index, picture in zip(charts, chart_paths(path), strict=False):
            chart = blocks[index]
            assert isinstance(chart, Chart)
            blocks[index], pictures[picture] = replace(chart, file_name=picture.name), chart.png
    write_whole(path, written(blocks, suffix))
    for picture, png in pictures.items():
        write_whole(picture, png)


def render_report(answer: Plan | Interval, suffix: str, names: Names = KEYWORDS) -> bytes:
    """One file, for a download: here Markdown embeds its chart."""
    suffix = checked_suffix(suffix, REPORT_FORMATS, "report")
    return written(_blocks(answer, names), suffix)


def _blocks(answer: Plan | Interval, names: Names) -> list[Block]:
    if not isinstance(answer, Plan | Interval):
        raise InputError(conflicts.report_needs_plan(type(answer).__name__))
    from .charts import chart_of  # Matplotlib is slow to load

    study, verdict = study_of(answer), verdict_of(answer)
    test_advice = [
        detail for detail in verdict.details if detail.sentence in (details.analysis, looks.analysis)
    ]
    findings = [detail for detail in verdict.details if detail not in test_advice]
    findings += map(tables.note, verdict.notes)
    return [
        Heading((answer.title or "").strip() or "Evaluation plan", 1),
        Heading("Recommendation"),
        Paragraph(verdict.meaning.text(names), lead=verdict.headline.text(names)),
        *([Bullets(tuple(finding.text(names) for finding in findings))] if findings else []),
        chart_of(answer),
        *(schedule_blocks(**verdict.schedule.values) if verdict.schedule else []),
        Heading("Methods"),
        Paragraph(" ".join(map(str, methods_paragraph(answer)))),
        Heading("Assumptions"),
        inputs_sheet(study),
        Heading("Sensitivity"),
        *nearby_sheets(study),
        _sensitivity(answer, names),
        Heading("How to analyse the results"),
        *how_to_analyse(study, test_advice),
        Heading("What no sample size fixes"),
        Bullets(say.BEYOND_SAMPLE_SIZE),
        Heading("Reproduce this plan"),
        Code(command(answer)),
    ]


def _sensitivity(answer: Plan | Interval, names: Names) -> Sheet:
    grid, _ = grid_around(answer)
    # A column of impossible inputs says nothing; one that is out of reach says a lot.
    possible = [any(not why or is_out_of_reach(why) for why in whys) for whys in grid.reasons.T]
    if grid.columns is not None and any(possible) and not all(possible):
        columns = {grid.columns.name: compress(grid.columns.values, possible)}
        grid, _ = grid_around(answer, rows=grid.rows.name, columns=columns)
    untitled = replace(grid, given={name: value for name, value in grid.given.items() if name != "title"})
    derived = set(answer.assumed) - {"accuracy", grid.rows.name, grid.columns and grid.columns.name}
    said = set(warnings_on([study_of(answer)]))
    warnings = [note for note in warnings_on(grid.solved) if note not in said]
    return answer_sheet(untitled, answer, (say.as_above(bool(derived)), *warnings), names)
