"""The values that a plan is made with: given, measured in a pilot, or assumed. All are feasible."""

from collections.abc import Mapping
from typing import NamedTuple

from .._engine.elementwise import Real, anywhere, clip, maximum, minimum
from .._engine.model import NO_VARIANCE, score_variance
from .bounds import discordance_ceiling, working_accuracy
from .caution import pilot_values
from .request import Request


class Filled(NamedTuple):
    accuracy: Real
    discordance: Real
    total: Real  # the variance of a difference
    icc: Real
    run: Real  # the part of `total` that another run would change


def open_names(request: Request) -> list[str]:
    """The inputs that this request needs and the user did not give."""
    needed = ["sd_diff" if request.paired else "sd"] if request.graded else ["accuracy"]
    needed += ["discordance"] * (request.paired and not request.graded)
    needed += [request.run_name] * request.repeats + ["icc"] * request.clustered
    return [name for name in needed if name not in request.given]


def assumed_names(request: Request) -> tuple[str, ...]:
    return tuple(name for name in open_names(request) if not request.measures(name))


def measured_names(request: Request) -> tuple[str, ...]:
    if request.pilot is None:
        return ()
    design = [name for name in ("cluster_size", "cluster_cv") if name in vars(request) and request.clustered]
    if request.question == "cheapest" and anywhere(request.max_cluster_size > 1):
        design = []  # the search chose the cluster size
    return tuple(name for name in open_names(request) + design if request.measures(name))


def fill(request: Request) -> Filled:
    guide, gap = request.guide, request.gap
    preferred = guide.pinned if request.pilot is None else {**guide.pinned, **pilot_values(request)}
    icc = request.icc if request.clustered else 0.0
    run = request.run_noise
    least_total = 0.0 if run is None else run / maximum(1 - (0.0 if icc is None else icc), 1e-12)

    if request.graded:
        accuracy = discordance = 0.0
        if request.sd is not None:
            total = 2 * request.sd**2
        elif request.sd_diff is not None:
            total = request.sd_diff**2
        else:
            total = maximum(preferred["sd_diff"] ** 2, least_total)
        paired_total, run_room = total * (1.0 if request.paired else guide.independence), total
    else:
        accuracy, discordance = _pass_rates(request, preferred, least_total)
        scores = score_variance(accuracy, gap)
        paired_total = maximum(discordance - gap**2, 0.0)
        total = paired_total if request.paired else scores
        run_room = minimum(scores, 2 * scores - total)

    preferred_run = 2 * preferred["run_sd"] ** 2 if "run_sd" in preferred else preferred.get("flip_rate")
    if run is None and preferred_run is not None and icc is None and "icc" not in preferred:
        run = minimum(preferred_run, minimum(total, run_room))  # a measured value outranks an assumed one
    if icc is None:
        icc = preferred.get("icc", guide.icc_differences if request.paired else guide.icc_scores)
        if run is not None:
            icc = clip(1 - run / maximum(total, NO_VARIANCE), 0.0, icc)
    if run is None:
        usual = guide.run_share * paired_total if preferred_run is None else preferred_run
        run = maximum(minimum(usual, minimum((1 - icc) * total, run_room)), 0.0) if request.repeats else 0.0
    return Filled(accuracy, discordance, total, icc, run)


def _pass_rates(request: Request, preferred: Mapping[str, Real], least_total: Real) -> tuple[Real, Real]:
    gap, accuracy, discordance = request.gap, working_accuracy(request), request.discordance
    if request.accuracy is None and "accuracy" in preferred:
        accuracy = clip(preferred["accuracy"], maximum(-gap, 0.0), minimum(1 - gap, 1.0))
    if discordance is not None:
        return accuracy, maximum(discordance, abs(gap))
    scores = score_variance(accuracy, gap)
    usual = abs(gap) + request.guide.independence * (scores + gap**2 - abs(gap))
    if not request.paired:
        return accuracy, usual
    ceiling = discordance_ceiling(accuracy, gap)
    if request.flip_rate is not None:
        ceiling = minimum(ceiling, 2 * scores + gap**2 - request.flip_rate)
    wanted = maximum(preferred.get("discordance", usual), gap**2 + least_total)
    return accuracy, maximum(minimum(wanted, ceiling), abs(gap))


def resolved_values(request: Request, filled: Filled) -> dict[str, Real]:
    """The value of each input in `open_names`."""
    values = {
        "accuracy": _pilot_accuracy(request, filled) if request.measures("accuracy") else filled.accuracy,
        "discordance": filled.discordance,
        "sd_diff": filled.total**0.5,
        "flip_rate": filled.run,
        "run_sd": (filled.run / 2) ** 0.5,
        "icc": filled.icc,
    }
    return {name: values[name] for name in open_names(request)}


def _pilot_accuracy(request: Request, filled: Filled) -> Real:
    """Paired power does not depend on accuracy, so it is the pilot's accuracy that gives way, if one must."""
    centre = 0.5 - request.gap / 2
    spare = score_variance(centre, request.gap) - maximum(filled.run, (filled.run + filled.total) / 2)
    reach = minimum((1 - filled.discordance) / 2, (maximum(spare, 0.0) / 2) ** 0.5)
    return clip(request.pilot.accuracy, centre - reach, centre + reach)
