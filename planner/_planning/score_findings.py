"""What a verdict says about one score: its interval, or a bound on it."""

from collections.abc import Iterator

from .._catalog.thresholds import FEW_CLUSTERS
from .._engine.power import bound
from .._study.assumptions import fill
from .._study.describing import bound_of, chance_of, result_of, size_of
from .._study.evaluate import bound_terms, cost_of, cost_parts, design_effect_of, score_interval
from .._study.study import Study
from .._wording import answers, bounds, details
from .._wording.finding import Finding
from .._wording.numbers import is_even
from .solving import ask_again


def score_findings(study: Study) -> Iterator[Finding]:
    """The headline, and then the details."""
    yield from _of_bound(study) if study.has_bound else _of_interval(study)
    if study.clustered or study.repeats:
        yield answers.interval_worth(study.design.items, study.design.items / design_effect_of(study))
    if cost := cost_of(study):
        yield details.cost(cost, cost_parts(study))
    if not study.has_bound:
        yield answers.interval_method(study.method)


def score_meaning(study: Study) -> Finding:
    items, clusters, _, _ = study.design
    return answers.interval_meaning(1 - study.alpha, clusters < min(items, FEW_CLUSTERS))


def _of_interval(study: Study) -> Iterator[Finding]:
    (low, high, error), size, graded = score_interval(study), size_of(study), study.graded
    score = study.mean if graded else fill(study).accuracy
    if study.half_width is not None:
        yield answers.items_for_precision(size, study.half_width, graded, is_even(score, low, high))
    if study.sides == 1:
        yield bounds.one_sided(size, score, low, high, 1 - study.alpha, graded)
    else:
        yield answers.interval(size, score, low, high, (high - low) / 2, 1 - study.alpha, graded)
    if error:
        yield answers.standard_error(error, graded)


def _of_bound(study: Study) -> Iterator[Finding]:
    size, aim, chance = size_of(study), bound_of(study), chance_of(study)
    yield (bounds.items_for_bound if study.seeks_size else bounds.power_for_bound)(size, aim, chance)
    if not study.seeks_size:
        cluster_size = size.items / size.clusters if size.has_clusters else None
        enough = ask_again(study, items=None, clusters=None, cluster_size=cluster_size)
        if enough is not None and not chance.resolves:
            yield details.size_needed(size_of(enough), cost_of(enough), study.target_power)
        elif enough is not None and enough.design.items < size.items:
            yield details.size_would_do(size_of(enough), cost_of(enough))
    worth, _, limit, alpha = bound_terms(study)
    is_plain = not (study.clustered or study.repeats)
    if (most := float((bound.allowed if is_plain else bound.allowed_worth)(worth, limit, alpha))) >= 0:
        scores = size.items * size.runs
        count = int(most / worth * scores + 1e-9)
        yield bounds.bound_rule(aim.side, count, "runs" if size.runs > 1 else "items", alpha)


def assumed_perfect(study: Study) -> Finding:
    aim = bound_of(study)
    other = aim.accuracy + (aim.limit - aim.accuracy) / 4
    return bounds.assumed_perfect(aim.accuracy, other, result_of(study, ask_again(study, accuracy=other)))
