"""A complete request, handed to the engine."""

from .._engine import intervals, model
from .._engine.elementwise import Real
from .._engine.model import Population, Rule
from .._engine.power import power
from .._inputs.assumed import fill
from .._inputs.request import Request


def true_population(request: Request) -> Population:
    accuracy, discordance, total, icc, run = fill(request)
    margin = 0.0 if request.margin is None else request.margin
    return Population(request.gap, margin, total, icc * total, run, request.graded, accuracy, discordance)


def population_of(request: Request) -> Population:
    """The systems as the eval will see them, through its labels and its grader."""
    truth = true_population(request)
    if request.graded or not ("label_error" in request.given or "grader_error" in request.given):
        return truth
    return model.as_graded(truth, request.paired, request.label_error, request.grader_error)


def rule_of(request: Request) -> Rule:
    level = request.alpha / request.sides / request.comparison_count
    return Rule(request.test, level, request.goal, request.models)


def power_of(request: Request) -> Real:
    return power(population_of(request), request.design, rule_of(request))


def cost_of(request: Request) -> Real:
    systems = 1 if request.question == "interval" else request.models
    item_sets = 1 if request.paired else systems
    labeling = request.items * request.cost_per_item + request.clusters * request.cost_per_cluster
    return item_sets * labeling + request.items * systems * request.runs * request.cost_per_run


def score_interval(request: Request) -> intervals.ScoreInterval:
    """The interval on one system's score."""
    design, tail = request.design._replace(paired=True), request.alpha / 2
    if request.graded:
        error = model.standard_error(true_population(request), design) / 2**0.5
        mean = 0.0 if request.mean is None else request.mean
        return intervals.student(mean, error, design.degrees_of_freedom, tail)
    accuracy = fill(request).accuracy
    bounds = intervals.clopper_pearson if request.method == "exact" else intervals.wilson
    return bounds(accuracy, design.items / design_effect_of(request), tail)


def design_effect_of(request: Request) -> Real:
    if request.question == "interval" and request.accuracy is not None:
        # At 0% and 100% there is no variance to share out, but clusters must still widen the interval.
        request = request.but(accuracy=request.accuracy * (1 - 2e-12) + 1e-12, flip_rate=fill(request).run)
    return model.design_effect(population_of(request), request.design)
