"""Guesses, which lean to the safe side as a pilot's estimates do."""

from scipy import special

from .._engine.elementwise import Real, minimum
from .guide import Range
from .study import Study


def usual_range(study: Study, name: str) -> Range:
    """Of the share that sets this input."""
    if name == "discordance":
        return study.guide.ranges["independence", study.pair]
    if name == "icc":
        return study.guide.ranges["icc_differences" if study.paired else "icc_scores", study.cluster_kind]
    return study.guide.ranges["kappa_exponent" if name == "judge_correlation" else "run_share", None]


def guessed_share(study: Study, name: str) -> Real:
    """On the costly side of what is usual, by as much as `assurance` asks."""
    sds = study.guide.leaning.get(name)
    if sds is None:
        sds = leaning(study.assurance, is_second=name != "discordance")
    if name == "judge_correlation":
        return usual_range(study, name).at(sds)
    return minimum(usual_range(study, name).at(-sds if name == study.estimator.run_input else sds), 1.0)


def leaning(assurance: Real, is_second: bool) -> Real:
    """In SDs. The ICC and run noise lean half as far as the variance: all are seldom bad at once."""
    sds = special.ndtri(assurance) / (2 if is_second else 1)
    return sds if sds.ndim else float(sds)
