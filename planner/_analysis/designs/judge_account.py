"""What a comparison says about its judge."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from ..._catalog.thresholds import NEXT_TO_NOTHING
from ..._engine.decision import Decision
from ..._engine.significance import jackknife
from ..._proposal.sheet import Cell, Sheet
from ..._wording import compared_judge as say
from ..._wording.finding import Finding
from ..._wording.names import KEYWORDS
from ..._wording.numbers import percent
from .. import pairing
from ..analysis import Analysis
from ..comparison_sheets import caption_of, count_cell, gap_cell, gaps_sheet, score_cell
from ..gaps import gap_interval
from ..pairing import System
from ..rows import PairResult
from .account import Account, Breakdown, Outcome, as_lead, lead_of, same_pair
from .judge_scores import Beside, difference, judged_only
from .rows import JudgeCheck, JudgedSystem

NOT_RANDOM = 0.01  # how often a random sample may be called into doubt
_ALL_UP_TO = 6  # pairs
_MOSTLY_SHARED = 0.9  # of a system's labelled items

_Bias = tuple[float, float | None, float | None] | tuple[None, None, None]


class Alone(NamedTuple):
    """The answer from people's scores alone, or the judge's."""

    pairs: tuple[PairResult, ...]
    analysis: Analysis


def account_of_judge(
    scores: Mapping[str, Beside],
    judged: Mapping[str, System],
    by_people: Alone,
    by_judge: Alone,
    on_scale: bool,
    outcome: Outcome,
    analysis: Analysis,
) -> Account:
    models = tuple(
        JudgedSystem(
            each.name,
            each.item.size,
            judged[each.name].item.size,
            float(each.mean.mean()),
            float(judged[each.name].mean.mean()),
            *_bias(scores[each.name], on_scale, analysis.graded or by_judge.analysis.graded, analysis),
        )
        for each in outcome.judged.ranked
    )
    check, focus, plan = JudgeCheck(models, by_judge.pairs), outcome.focus, analysis.plan
    labelled, count = [each.labelled for each in models], max(each.judged for each in models)
    summary, breakdown, samples = (
        [say.corrected(labelled, count)],
        None,
        list(map(judged_only, scores.values())),
    )
    if focus is not None:
        gaps = difference(scores[focus.baseline], scores[focus.candidate])
        samples.append(gaps)
        check = _of_the_pair(check, gaps, on_scale, focus, outcome, analysis)
        summary += _about_the_pair(check, gaps, on_scale, focus, outcome, analysis)
        ways = {"Corrected": focus, "People alone": same_pair(by_people.pairs, focus)}
        ways["Judge alone"] = same_pair(by_judge.pairs, focus) if on_scale else None
        rows = {way: pair for way, pair in ways.items() if pair}
        breakdown = Breakdown(rows, say.BY_WHOSE_SCORES).led_by(outcome.first_in(focus))
    is_random = min(each.p_of_random_labels() for each in samples) * len(samples) > NOT_RANDOM
    shown = replace(by_judge.analysis, estimator=analysis.estimator) if on_scale else by_judge.analysis
    near = [pair for pair in check.pairs if outcome.judged.ranked[0].name in (pair.baseline, pair.candidate)]
    in_memo = models
    if focus is not None and len(check.pairs) > _ALL_UP_TO:
        in_memo = tuple(each for each in models if each.name in (focus.baseline, focus.candidate))
    return Account(
        warnings=() if is_random else (say.not_random(),),
        summary=tuple(summary),
        notes=(() if is_random else (say.label_at_random(),)) + (() if on_scale else (say.other_scale(),)),
        sheets=_sheets(
            check, check.pairs if len(check.pairs) <= _ALL_UP_TO else tuple(near), shown, analysis
        ),
        long_sheets=partial(_sheets, check, check.pairs, shown, analysis),
        memo_sheets=_sheets(replace(check, models=in_memo), (), shown, analysis),
        breakdown=breakdown,
        methods=say.methods(labelled, count),
        planned_and_run=()
        if plan is None
        else (("Items judged", f"{plan.judged:,}" if plan.judged else "None", f"{count:,}"),),
        results={"judge": check},
    )


def _bias(scores: Beside, on_scale: bool, graded: bool, analysis: Analysis) -> _Bias:
    labelled = scores.is_labelled
    if not on_scale:
        return None, None, None
    excess, cluster = (scores.judge - scores.people)[labelled], scores.cluster[labelled]
    if np.ptp(cluster) == 0:
        return float(excess.mean()), None, None
    means = jackknife(pairing.by_cluster(excess, np.abs(excess), cluster), graded)
    low, high = gap_interval(means, Decision(alpha=analysis.score_alpha))
    return float(means.gap), low, high


def _of_the_pair(
    check: JudgeCheck, gaps: Beside, on_scale: bool, focus: PairResult, outcome: Outcome, analysis: Analysis
) -> JudgeCheck:
    observed = outcome.judged.seen[focus.baseline, focus.candidate]
    bare = observed.bare
    saved = 0.0 if bare is None else max(float(1 - (observed.means.error / bare.error) ** 2), 0.0)
    bias, low, high = _bias(gaps, on_scale, True, analysis)
    return JudgeCheck(
        check.models, check.pairs, focus.baseline, focus.candidate, gaps.correlation, saved, bias, low, high
    )


def _about_the_pair(
    check: JudgeCheck, gaps: Beside, on_scale: bool, focus: PairResult, outcome: Outcome, analysis: Analysis
) -> Iterator[Finding]:
    first, second = outcome.sides(focus)
    if focus.items < _MOSTLY_SHARED * max(
        each.labelled for each in check.models if each.name in (first, second)
    ):
        yield say.labelled_apart(first, second, focus.items)
    if (alone := same_pair(check.pairs, focus)) is not None:
        lead = lead_of(first, alone, analysis)
        yield say.judge_alone(first, second, lead if on_scale else lead._replace(graded=True), on_scale)
    if check.bias is not None and (check.low or 0.0) * (check.high or 0.0) > 0:
        for_candidate = check.bias * analysis.direction.sign > 0
        pair = (focus.candidate, focus.baseline) if for_candidate else (focus.baseline, focus.candidate)
        yield say.flatters(*pair, as_lead(check.bias, check.low, check.high, for_candidate, analysis))
    saved = check.labels_saved or 0.0
    if gaps.is_labelled.all():
        yield say.all_labelled()
    elif saved < NEXT_TO_NOTHING:
        yield say.saved_next_to_none(saved, check.correlation, focus.items / gaps.judge.size)
    else:
        yield say.saved(saved, focus.items)


def _sheets(
    check: JudgeCheck, pairs: tuple[PairResult, ...], by_judge: Analysis, analysis: Analysis
) -> tuple[Sheet, ...]:
    graded, level = analysis.graded, percent(1 - analysis.score_alpha, 6)
    rows = tuple(
        (
            Cell(each.name),
            score_cell(each.people_mean, graded),
            score_cell(None if each.bias is None else each.people_mean + each.bias, graded),
            *(gap_cell(value, graded) for value in (each.bias, each.low, each.high)),
            count_cell(each.labelled),
            score_cell(each.judge_mean, by_judge.graded),
            count_cell(each.judged),
        )
        for each in check.models
    )
    bias = "Bias" if graded else "Bias (points)"
    header = (
        "System",
        "People alone",
        "Judge on labelled",
        bias,
        f"{level} low",
        f"{level} high",
        "Labelled",
        "Judge alone",
        "Judged",
    )
    sheets = [Sheet(caption_of(analysis, "the judge beside people"), header, rows, (str(say.about_bias()),))]
    if pairs:
        gaps = gaps_sheet(pairs, len(check.pairs), None, by_judge, (), KEYWORDS)
        caption = caption_of(analysis, "gaps by the judge alone")
        sheets.append(replace(gaps, caption=caption, footnotes=(str(say.about_judge_alone()),)))
    return tuple(sheets)
