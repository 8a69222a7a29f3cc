"""A study's two systems, as the engine takes them."""

from .._engine import model
from .._engine.model import Population
from .assumptions import Filled, fill
from .study import Study, at_any_size


def true_population(study: Study, filled: Filled | None = None) -> Population:
    accuracy, discordance, total, icc, run = filled or fill(study)
    if study.lower_is_better:  # the engine then counts what is good
        return Population(-study.known_gap, total, icc * total, run, 1 - accuracy, discordance)
    return Population(study.gap, total, icc * total, run, accuracy, discordance)


def as_seen(study: Study, truth: Population) -> Population:
    """Through the eval's labels and its grader."""
    if ("label_error" not in study.given and "grader_error" not in study.given) or study.graded:
        return truth
    return model.as_seen(truth, study.paired, study.label_error, study.grader_error)


@at_any_size
def population_of(study: Study) -> Population:
    return as_seen(study, true_population(study))
