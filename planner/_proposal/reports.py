"""A plan as a few pages for a proposal."""

import os
from dataclasses import replace
from itertools import compress

from .._errors import InputError
from .._files import write_whole
from .._planning.grid import is_out_of_reach
from .._planning.plan import Interval, Plan, asides_of, study_of, verdict_of
from .._planning.reproduce import command
from .._wording import conflicts, details, looks, tables
from .._wording import reports as say
from .._wording.names import KEYWORDS, Names
from .allocation_sheet import allocation_blocks
from .analysis_advice import analysis_command, how_to_analyse
from .around import grid_around
from .blocks import Block, Bullets, Chart, Code, Heading, Paragraph
from .chart_file import chart_paths
from .explaining import explained
from .exporting import REPORT_FORMATS, Exportable, report_blocks, written
from .footnotes import warnings_on
from .grid_sheets import answer_sheet
from .inputs_sheet import inputs_sheet
from .methods import methods_paragraph
from .nearby_sheet import nearby_sheets
from .request import request_blocks
from .schedule_blocks import schedule_blocks
from .sheet import Sheet
from .suffixes import checked_suffix, suffix_of

__all__ = ["REPORT_FORMATS", "render_report", "report", "save_report"]


def report(plan: Plan | Interval | Exportable, path: str | os.PathLike[str]) -> None:
    """Write a plan's proposal, or a comparison's memo: Word (.docx), Markdown (.md) or HTML (.html).

    A Markdown chart is saved beside it, as NAME-chart.png.
    """
    save_report(plan, path, KEYWORDS)


def save_report(answer: Plan | Interval | Exportable, path: str | os.PathLike[str], names: Names) -> None:
    suffix = suffix_of(path, REPORT_FORMATS, "report")
    blocks, pictures = _blocks(answer, names), {}
    if suffix == ".md":
        charts = [index for index, block in enumerate(blocks) if isinstance(block, Chart)]
        for index, picture in zip(charts, chart_paths(path), strict=False):
            chart = blocks[index]
            assert isinstance(chart, Chart)
            blocks[index], pictures[picture] = replace(chart, file_name=picture.name), chart.png
    write_whole(path, written(blocks, suffix))
    for picture, png in pictures.items():
        write_whole(picture, png)


def render_report(answer: Plan | Interval | Exportable, suffix: str, names: Names = KEYWORDS) -> bytes:
    """One file, for a download: here Markdown embeds its chart."""
    suffix = checked_suffix(suffix, REPORT_FORMATS, "report")
    return written(_blocks(answer, names), suffix)


def _blocks(answer: Plan | Interval | Exportable, names: Names) -> list[Block]:
    if not isinstance(answer, Plan | Interval):
        if memo := report_blocks(answer, names):
            return list(explained(memo))
        raise InputError(conflicts.report_needs_plan(type(answer).__name__))
    from .charts import chart_of  # Matplotlib is slow to load

    study, verdict = study_of(answer), verdict_of(answer)
    # The request has the cost, and the methods have the test.
    said = (details.analysis, looks.analysis, details.cost, details.if_given_are_off, looks.offer)
    findings = [detail for detail in verdict.details if detail.sentence not in said]
    findings += map(tables.note, verdict.notes)
    blocks: list[Block] = [
        Heading((answer.title or "").strip() or "Evaluation plan", 1),
        Heading("Request"),
        *request_blocks(answer),
        Heading("Recommendation"),
        Paragraph("", lead=verdict.headline.text(names)),
        *([Bullets(tuple(finding.text(names) for finding in findings))] if findings else []),
        chart_of(answer),
        *(schedule_blocks(**verdict.schedule.values) if verdict.schedule else []),
        *(allocation_blocks(**verdict.allocation.values) if verdict.allocation else []),
        Heading("Methods"),
        Paragraph(" ".join(map(str, (*methods_paragraph(answer), *asides_of(answer))))),
        Heading("Assumptions"),
        inputs_sheet(study),
        Heading("Sensitivity"),
        *nearby_sheets(study),
        _sensitivity(answer, names),
        Heading("How to analyse the results"),
        how_to_analyse(study),
        Heading("What no sample size fixes"),
        Bullets(say.BEYOND_SAMPLE_SIZE),
        Heading("Commands"),
        Paragraph(say.TO_ANALYSE),
        Code(analysis_command(study)),
        Paragraph(say.TO_REPRODUCE),
        Code(command(answer)),
    ]
    return list(explained(blocks))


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
