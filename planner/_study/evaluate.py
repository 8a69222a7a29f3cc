"""A complete study, handed to its estimator."""

from .._engine import model
from .._engine.elementwise import Real, anywhere
from .._engine.estimators import OneScore
from .._engine.intervals import ScoreInterval
from .._engine.model import Population
from .._wording.terms import CostPart
from .assumptions import fill
from .batches import power_with_looks
from .study import Study, remembered


def true_population(study: Study) -> Population:
    accuracy, discordance, total, icc, run = fill(study)
    if study.lower_is_better:  # the engine then counts what is good
        return Population(-study.known_gap, total, icc * total, run, 1 - accuracy, discordance)
    return Population(study.gap, total, icc * total, run, accuracy, discordance)


@remembered
def population_of(study: Study) -> Population:
    """The systems as the eval will see them, through its labels and its grader."""
    truth = true_population(study)
    if ("label_error" not in study.given and "grader_error" not in study.given) or study.graded:
        return truth
    return model.as_seen(truth, study.paired, study.label_error, study.grader_error)


def fixed_power_of(study: Study) -> Real:
    """If the whole design is tested once."""
    return study.estimator.power(population_of(study), study.design, study.decision)


def power_of(study: Study) -> Real:
    return power_with_looks(study, fixed_power_of(study))


def cost_parts(study: Study) -> list[CostPart]:
    """Those that have a price."""
    systems, design = 1 if study.of_one_score else study.models, study.design
    sets = study.estimator.item_sets(systems)
    parts = (
        CostPart("item", sets * design.items, study.cost_per_item),
        CostPart("cluster", sets * design.clusters, study.cost_per_cluster),
        CostPart("run", systems * design.items * design.runs, study.cost_per_run),
    )
    return [part for part in parts if anywhere(part.price != 0)]


def cost_of(study: Study) -> Real:
    return sum((part.units * part.price for part in cost_parts(study)), 0.0 * study.design.items)


def score_interval(study: Study) -> ScoreInterval:
    """The interval on one system's score."""
    assert isinstance(study.estimator, OneScore)
    score = fill(study).accuracy if study.mean is None else study.mean
    return study.estimator.interval(
        score, _with_variance(study), study.design, study.method, study.decision.tail
    )


def design_effect_of(study: Study) -> Real:
    return study.estimator.design_effect(_with_variance(study), study.design)


def _with_variance(study: Study) -> Population:
    """At 0% and 100% there is no variance to share out, but clusters must still widen the interval."""
    if study.of_one_score and study.accuracy is not None:
        study = study.but(accuracy=study.accuracy * (1 - 2e-12) + 1e-12, flip_rate=fill(study).run)
    return population_of(study)
