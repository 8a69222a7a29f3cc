"""A comparison as one or two pages, for the person who signs."""

from collections.abc import Sequence
from dataclasses import replace

from .._planning.plan import Plan, study_of
from .._proposal.blocks import Block, Bullets, Chart, Heading, Paragraph
from .._proposal.sheet import Cell, Sheet
from .._study.describing import aim_of, chance_of, test_of
from .._wording import memos as say
from .._wording.finding import Finding
from .._wording.names import Names, capitalised
from .._wording.numbers import number, percent, points
from .analysis import Analysis
from .comparison_sheets import caption_of, gaps_sheet, nameless, scores_sheet
from .departures import planned_runs
from .designs.account import NOTHING, Account, has_many_baselines
from .designs.choosing import planned_measure
from .rows import PairResult, Recommendation, SystemResult

_MOST_SYSTEMS, _MOST_PAIRS = 12, 6  # that two pages have room for
_CLOSEST_PAIRS = 4  # of more than that; the picture has the others


def memo_of(
    lead: Sequence[str],
    charts: Sequence[Chart],
    systems: Sequence[SystemResult],
    pairs: Sequence[PairResult],
    every_pair: Sequence[PairResult],
    analysis: Analysis,
    clusters: int,
    notes: Sequence[Finding],
    names: Names,
    account: Account = NOTHING,
    in_full: bool = False,
) -> list[Block]:
    untitled, decision = replace(analysis, title=None), analysis.decision
    test, measured = analysis.test, analysis.design.measured
    items, runs = max(system.items for system in systems), max(system.runs for system in systems)
    shown = pairs if in_full or len(pairs) <= _MOST_PAIRS else pairs[:_CLOSEST_PAIRS]
    named = {name for pair in shown for name in (pair.baseline, pair.candidate)}
    listed = [
        each for place, each in enumerate(systems) if in_full or place < _MOST_SYSTEMS or each.name in named
    ]
    about = say.about_scores(analysis.score_alpha, len(listed), len(systems))
    scores = scores_sheet(listed, untitled, [about], names)
    scores = _without(scores, "Runs per item") if runs == 1 else scores
    gaps = [_gaps(shown, every_pair, untitled, names)] if pairs else []
    own = account.sheets if in_full or account.memo_sheets is None else account.memo_sheets
    margin = float(decision.margin) if decision.has_margin else None
    methods = say.methods(
        len(systems),
        items,
        clusters,
        runs,
        test,
        decision.sides,
        decision.alpha,
        margin,
        len(every_pair),
        analysis.graded,
        None if measured.measure == "mean" else measured.name,
        account.methods,
    )
    return [
        Heading((analysis.title or "").strip() or "Evaluation result", 1),
        Heading("Recommendation"),
        Paragraph(" ".join(lead[1:]), lead=lead[0]),
        *charts,
        Heading("Results"),
        scores,
        *gaps,
        *own,
        Heading("What was planned, and what was run"),
        _planned_and_run(analysis, len(systems), items, clusters, runs, account),
        Heading("Caveats"),
        Bullets((*(note.text(names) for note in notes), say.scope(analysis.design.scheme))),
        Heading("Methods"),
        Paragraph(str(methods)),
    ]


def _gaps(
    pairs: Sequence[PairResult], every_pair: Sequence[PairResult], analysis: Analysis, names: Names
) -> Sheet:
    """A name that every row would repeat goes in the caption, which leaves room for the other."""
    sheet = gaps_sheet(pairs, len(every_pair), None, analysis, (), names)
    caption, header, rows = caption_of(analysis, "gaps between systems"), sheet.header, sheet.rows
    if are_leads := has_many_baselines(every_pair):
        header = ("System", "Against", *header[2:])
        rows = tuple((*row[:-1], nameless(row[-1], pair)) for row, pair in zip(rows, pairs, strict=True))
    leader = pairs[0].candidate if len(pairs) > 1 and len({pair.candidate for pair in pairs}) == 1 else None
    sheet = Sheet(
        caption, header, rows, (str(say.about_gaps(len(pairs), len(every_pair), leader, are_leads)),)
    )
    if leader is not None:
        return replace(_without(sheet, header[0]), caption=f"{leader} against the others")
    if len(pairs) > 1 and not are_leads:
        return replace(_without(sheet, header[1]), caption=f"Gaps against the baseline, {pairs[0].baseline}")
    return sheet


def _without(sheet: Sheet, heading: str) -> Sheet:
    place = sheet.header.index(heading)
    rows = tuple((*row[:place], *row[place + 1 :]) for row in sheet.rows)
    return replace(sheet, header=(*sheet.header[:place], *sheet.header[place + 1 :]), rows=rows)


def _planned_and_run(
    analysis: Analysis, systems: int, items: int, clusters: int, runs: float, account: Account
) -> Block:
    if (plan := analysis.plan) is None:
        return Paragraph(str(say.no_plan()))
    study, decision = study_of(plan), analysis.decision
    rows = [
        ("Systems", f"{plan.models:,}", f"{systems:,}"),
        ("Items", f"{'up to ' * (plan.looks > 1)}{plan.items:,}", f"{items:,}"),
        *[("Clusters", f"{plan.clusters:,}", f"{clusters:,}")]
        * (plan.clusters < plan.items or analysis.clustered),
        *account.planned_and_run,
        *_measure_rows(plan, analysis),
        ("Runs per item", number(planned_runs(plan)), number(runs)),
        ("Test", capitalised(str(test_of(study))), capitalised(str(analysis.test))),
        ("Chance of a false alarm", percent(plan.alpha), percent(analysis.score_alpha)),
    ]
    if plan.margin is not None or decision.has_margin:
        planned, used = (
            points(each, analysis.graded) if each else "None" for each in (plan.margin, decision.margin)
        )
        rows.append(("Margin", planned, used))
    about = say.was_planned(aim_of(study), chance_of(study, plan.power))
    return Sheet("", ("", "Planned", "Run"), tuple(tuple(map(Cell, row)) for row in rows), (str(about),))


def _measure_rows(plan: Plan, analysis: Analysis) -> list[tuple[str, str, str]]:
    planned, used = planned_measure(plan), analysis.design.measured.measure
    return [] if planned == used == "mean" else [("Measure", planned, used)]


def leak_that_explains(
    systems: Sequence[SystemResult], pairs: Sequence[PairResult], decision: Recommendation, analysis: Analysis
) -> list[Finding]:
    """The share of items that the winner alone must have memorised, to lead its closest rival by as much."""
    if analysis.graded or decision.basis != "score":
        return []
    leads = {
        pair.baseline if pair.candidate == decision.choice else pair.candidate: analysis.direction.sign
        * (pair.gap if pair.candidate == decision.choice else -pair.gap)
        for pair in pairs
        if decision.choice in (pair.baseline, pair.candidate)
    }
    rival = next((system for system in systems if system.name in leads), None)
    if decision.choice is None or rival is None or (lead := leads[rival.name]) <= 0:
        return []
    failing = rival.mean if analysis.direction.lower_is_better else 1 - rival.mean
    return [say.leak_would_explain(decision.choice, rival.name, lead / max(failing, lead))]
