"""The values that a plan is made with: given, measured in a pilot, or assumed. All are feasible."""

from collections.abc import Mapping, Set
from functools import cache
from typing import NamedTuple

from .._catalog import GROUPED, INPUTS
from .._catalog.declaration import Trait
from .._engine.elementwise import Real, clip, maximum, minimum, where
from .._engine.model import NO_VARIANCE, score_variance
from .bounds import discordance_at, discordance_ceiling, working_accuracy
from .caution import pilot_values
from .guessing import guessed_share, usual_range
from .judging import correlation_of
from .prompting import prompt_values
from .strata import having, own_values, weights_of
from .stratum_studies import strata_of
from .study import Study, at_any_size


class Filled(NamedTuple):
    accuracy: Real
    discordance: Real
    total: Real  # the variance of a difference
    icc: Real
    run: Real  # the part of `total` that another run would change


@at_any_size
def fill(study: Study) -> Filled:
    return _filled(study) if study.strata is None else _averaged(study)


@at_any_size
def fill_strata(study: Study) -> list[Filled]:
    """Run noise is given for all strata at once, so it gives way in one that has less variance."""
    parts = map(_filled, strata_of(study))
    return [each._replace(run=minimum(each.run, (1 - each.icc) * each.total)) for each in parts]


def _averaged(study: Study) -> Filled:
    weighted = list(zip(weights_of(study).values(), fill_strata(study), strict=True))
    mean = Filled(*(sum(weight * each[field] for weight, each in weighted) for field in range(5)))
    shared = sum(weight * each.icc * each.total for weight, each in weighted)
    return mean._replace(icc=where(mean.total > 0, shared / maximum(mean.total, NO_VARIANCE), mean.icc))


def spread_of(study: Study, filled: Filled) -> Real:
    """The value of the input that sets the variance."""
    if study.graded:
        return (filled.total / study.estimator.item_sets(2)) ** 0.5
    return filled.discordance if study.paired else filled.accuracy


def strata_written_out(study: Study, factor: float = 1.0) -> dict[str, dict[str, float]]:
    """The strata of a paired study, each with its variance as its own, so that it needs no pilot or guess."""
    owns, name = own_values(study), study.estimator.spread_input
    return {
        stratum: {"weight": weight}
        | {key: value for key, value in owns[stratum].items() if key != "accuracy"}
        | {name: float(min(factor * spread_of(study, filled), INPUTS[name].high))}
        for (stratum, weight), filled in zip(weights_of(study).items(), fill_strata(study), strict=True)
    }


def _filled(study: Study) -> Filled:
    guide, gap = study.guide, study.known_gap
    preferred = guide.pinned if study.pilot is None else {**guide.pinned, **pilot_values(study, study.pilot)}
    icc: Real = study.icc if study.clustered else 0.0
    run = study.run_noise
    least_total = 0.0 if run is None else run / maximum(1 - (0.0 if icc is None else icc), 1e-12)

    if study.graded:
        accuracy = discordance = 0.0
        if study.sd is not None:
            total = 2 * study.sd**2
        elif study.sd_diff is not None:
            total = study.sd_diff**2
        else:
            total = maximum(preferred["sd_diff"] ** 2, least_total)
        paired_total, run_room = (
            total * (1.0 if study.paired else usual_range(study, "discordance").middle),
            total,
        )
    else:
        accuracy, discordance = _pass_rates(study, preferred, least_total)
        scores = score_variance(accuracy, gap)
        paired_total = maximum(discordance - gap**2, 0.0)
        total = paired_total if study.paired else scores
        run_room = minimum(scores, 2 * scores - total)

    preferred_run = 2 * preferred["run_sd"] ** 2 if "run_sd" in preferred else preferred.get("flip_rate")
    if run is None and preferred_run is not None and icc is None and "icc" not in preferred:
        run = minimum(preferred_run, minimum(total, run_room))  # a measured value outranks an assumed one
    if icc is None:
        icc = preferred["icc"] if "icc" in preferred else guessed_share(study, "icc")
        if run is not None:
            icc = clip(1 - run / maximum(total, NO_VARIANCE), 0.0, icc)
    if run is None and study.repeats:
        if preferred_run is None:
            preferred_run = guessed_share(study, study.estimator.run_input) * paired_total
        run = maximum(minimum(preferred_run, minimum((1 - icc) * total, run_room)), 0.0)
    return Filled(accuracy, discordance, total, icc, 0.0 if run is None else run)


def _pass_rates(study: Study, preferred: Mapping[str, Real], least_total: Real) -> tuple[Real, Real]:
    gap, accuracy, discordance = study.known_gap, working_accuracy(study), study.discordance
    if study.accuracy is None and "accuracy" in preferred:
        accuracy = clip(preferred["accuracy"], maximum(-gap, 0.0), minimum(1 - gap, 1.0))
    if discordance is not None:
        return accuracy, maximum(discordance, abs(gap))
    scores = score_variance(accuracy, gap)
    if not study.paired:  # then it only sizes the run noise
        return accuracy, discordance_at(usual_range(study, "discordance").middle, accuracy, gap)
    usual = discordance_at(guessed_share(study, "discordance"), accuracy, gap)
    ceiling = discordance_ceiling(accuracy, gap)
    if study.flip_rate is not None:
        ceiling = minimum(ceiling, 2 * scores + gap**2 - study.flip_rate)
    wanted = maximum(preferred.get("discordance", usual), gap**2 + least_total)
    return accuracy, maximum(minimum(wanted, ceiling), abs(gap))


@cache
def _needed(traits: Set[Trait]) -> tuple[str, ...]:
    """The inputs that set the variance of such a study."""
    return tuple(
        name
        for name in GROUPED
        if (INPUTS[name].if_missing == "assumed" or INPUTS[name].sets_scale) and INPUTS[name].matters(traits)
    )


def open_names(study: Study) -> list[str]:
    """The inputs that this study needs and the user did not give."""
    names = [name for name in _needed(study.traits) if name not in study.given]
    if study.strata is not None:
        return [name for name in names if having(study, name) < len(study.strata)]
    if study.scheme == "prompts":
        names += [name for name in ("prompt_sd", "prompt_noise") if study.measures(name)]
    return names


def open_values(study: Study) -> dict[str, Real]:
    """The value of each input in `open_names`, and those `only_weighed`."""
    filled = fill(study)
    values = {
        "accuracy": _accuracy_of(study, filled),
        "discordance": filled.discordance,
        "sd_diff": filled.total**0.5,
        "flip_rate": filled.run,
        "run_sd": (filled.run / 2) ** 0.5,
        "icc": filled.icc,
    }
    if study.scheme == "prompts":
        values |= prompt_values(study)
    elif study.scheme == "judge":
        values["judge_correlation"] = correlation_of(study)
    return {name: values[name] for name in open_names(study)} | only_weighed(study)


def only_weighed(study: Study) -> dict[str, float]:
    """The pilot's estimates that made `cheapest` choose a design that has no use for them."""
    if not study.considered or study.question != "cheapest":
        return {}
    spare = [name for name in _needed(study.traits | study.considered) if name not in _needed(study.traits)]
    return {name: max(study.estimate(name), 0.0) for name in spare if study.measures(name)}


def _accuracy_of(study: Study, filled: Filled) -> Real:
    """Paired power does not depend on accuracy, so it is a pilot's accuracy that gives way, if one must."""
    if not study.measures("accuracy"):
        return filled.accuracy
    centre = 0.5 - study.known_gap / 2
    spare = score_variance(centre, study.known_gap) - maximum(filled.run, (filled.run + filled.total) / 2)
    reach = minimum((1 - filled.discordance) / 2, (maximum(spare, 0.0) / 2) ** 0.5)
    return clip(study.estimate("accuracy"), centre - reach, centre + reach)
