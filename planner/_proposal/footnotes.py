"""What a table must say to stand alone: its test, its fixed inputs, its assumptions and its warnings."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from .._catalog import INPUTS
from .._engine.elementwise import Real, anywhere
from .._planning.grid import Grid, is_out_of_reach
from .._planning.notes import notes_on
from .._study.assumptions import open_values
from .._study.building import build, searches_prompts, searches_runs
from .._study.describing import level_of, name_of_pilot, subject_of
from .._study.guide import Guide
from .._study.sources import accuracy_matters, assumed_names, measured_names
from .._study.study import Study
from .._wording import details, roughness
from .._wording import tables as say
from .._wording.finding import Finding
from .._wording.notes import ABOUT_SOME_CELLS
from .._wording.tables import Spread
from .._wording.terms import Stated, Test
from .assumption_rules import assumption_rule


def footnotes_of(grid: Grid, guide: Guide) -> Iterator[Finding]:
    varied = {axis.name for axis in (grid.rows, grid.columns) if axis}
    studies = grid.solved or _unanswered(grid, guide)
    if not studies:
        return
    clustered, repeats = any(each.clustered for each in studies), any(each.repeats for each in studies)
    yield _analysis(studies, varied, clustered, repeats)
    yield _design(grid, studies, varied, clustered, repeats)
    if examples := [name for name in grid.given if name in guide.examples]:
        yield details.examples([Stated(name, grid.given[name], "example", grid.graded) for name in examples])
    if grid.question == "cheapest":
        yield from _search_limits(studies, varied)
    yield from _derived(studies, with_values=bool(grid.solved))
    yield from warnings_on(grid.solved)


def _unanswered(grid: Grid, guide: Guide) -> Sequence[Study]:
    """Even a table of dashes rests on a test and on assumptions: those of its last cell out of reach."""
    axes = [axis for axis in (grid.rows, grid.columns) if axis]
    places = [place for place, reason in np.ndenumerate(grid.reasons) if is_out_of_reach(reason)]
    cells = (
        {name: values[index] for (name, values), index in zip(axes, place, strict=False)}
        for place in places[-1:]
    )
    return [build(grid.question, grid.given | cell, guide) for cell in cells]


def _analysis(studies: Sequence[Study], varied: set[str], clustered: bool, repeats: bool) -> Finding:
    first = studies[0]
    # A chosen test or method names itself.
    choices = [name for name in sorted(varied - {"test", "method"}) if not INPUTS[name].numeric]
    methods = [
        (_method(study, varied, clustered, repeats), {name: getattr(study, name) for name in choices})
        for study in sorted(studies, key=lambda study: study.decision.enumerates and (clustered or repeats))
    ]
    target = None if "target" not in first.traits or "target_power" in varied else first.target_power
    return say.analysis(
        list(dict.fromkeys(each.goal for each in studies)), methods, target, first.decision.only_ranks
    )


def _method(study: Study, varied: set[str], clustered: bool, repeats: bool) -> Finding:
    decision = study.decision
    if study.of_one_score:
        return say.interval_method(study.method, None if "alpha" in varied else 1 - study.alpha, study.sides)
    if decision.enumerates and (clustered or repeats):
        return say.for_plain_designs(_method(study, varied, False, False))
    test = Test(
        study.test,
        study.goal,
        study.paired,
        clustered,
        repeats and anywhere(study.runs > 1) if study.scheme == "prompts" else repeats,
        study.scheme,
    )
    if decision.only_ranks or not varied & {"alpha", "models"}:
        return say.test_method(test, None if decision.only_ranks else level_of(study))
    several = "models" in varied or study.models > 2
    alpha = None if "alpha" in varied else study.alpha
    return say.test_by_rule(test, alpha, study.sides, decision.with_baseline_only if several else None)


def _design(
    grid: Grid, studies: Sequence[Study], varied: set[str], clustered: bool, repeats: bool
) -> Finding:
    first = studies[0]
    fixed = {name: value for name, value in grid.given.items() if not INPUTS[name].in_analysis}
    if any(study.decision.has_margin for study in studies) and "gap" not in varied:
        fixed.setdefault("gap", 0.0)
    if first.decision.only_ranks and "models" not in varied:
        fixed.setdefault("models", first.models)
    if first.strata is not None:
        fixed.setdefault("strata", first.strata)
    says_pairing, run_once = (
        not first.of_one_score and "paired" not in varied,
        not repeats and "runs" not in fixed,
    )
    return say.design(subject_of(first), grid.graded, says_pairing, not clustered, run_once, fixed)


def _search_limits(studies: Sequence[Study], varied: set[str]) -> Iterator[Finding]:
    """The defaults that bound the search for the cheapest design."""
    first = studies[0]
    limits = ["min_clusters"] + ["max_runs"] * any(map(searches_runs, studies))
    limits += ["max_prompts"] * any(map(searches_prompts, studies))
    if usual := {name: getattr(first, name) for name in limits if name not in {*first.given, *varied}}:
        yield say.search_limits(usual)


def _derived(studies: Sequence[Study], with_values: bool) -> Iterator[Finding]:
    """Assumed and measured values, as ranges where they follow the cell."""
    found: dict[Spread, list[Real]] = defaultdict(list)
    for study in studies:
        values = open_values(study) if with_values else {}
        rules = {name: assumption_rule(study, name) for name in assumed_names(study)}
        for name in (*rules, *(name for name in measured_names(study) if INPUTS[name].numeric)):
            # Only the ICC's name depends on the pairing, so only it is listed for each.
            subject = subject_of(study if name == "icc" else studies[0])
            matters = with_values and not (
                name == "accuracy" and name in rules and not accuracy_matters(study)
            )
            found[Spread(name, subject, None, rules.get(name))] += [
                values.get(name, getattr(study, name))
            ] * matters
    spreads = [spread._replace(ends=_ends(values) if values else None) for spread, values in found.items()]
    if assumed := [spread for spread in spreads if spread.rule is not None]:
        yield say.assumed(assumed)
    if (pilot := studies[0].pilot) is not None:
        assurance = _ends([study.assurance for study in studies])
        yield say.measured(
            name_of_pilot(pilot), assurance, [spread for spread in spreads if spread.rule is None]
        )


def _ends(values: list[Real]) -> tuple[float, float]:
    together = np.hstack(values)
    return float(together.min()), float(together.max())


def warnings_on(solved: Sequence[Study]) -> Iterator[Finding]:
    # As arrays, cells that were solved alone are worded as part of a table, and so repeat exactly.
    counts = Counter(
        note for each in solved for note in notes_on(each.but(items=np.atleast_1d(each.design.items)))
    )
    has_many = any((each.cell_count or 1) > 1 for each in solved)
    for note, count in counts.items():
        # One cell of an array is enough to call the whole rough.
        in_some = count < len(solved) or (has_many and note.sentence.__module__ == roughness.__name__)
        yield say.note(note, for_some_cells=in_some and note.sentence not in ABOUT_SOME_CELLS)
