"""A judge beside people: how good it is, and how many items it scores."""

import numpy as np
from scipy import special

from .._catalog import INPUTS
from .._catalog.declaration import MAX_ITEMS
from .._engine.elementwise import Real, clip, maximum, minimum, round_up
from .guessing import guessed_share, leaning
from .study import Study

_MOST = INPUTS["judge_correlation"].high
USUAL_ACCURACY = 0.75  # to read a judge's agreement by; 50% would flatter it most


def judged_of(study: Study) -> Real:
    if study.judged is not None or study.judged_per_item is None:
        return study.judged
    return minimum(round_up(study.design.items * study.judged_per_item), MAX_ITEMS)


def correlation_of(study: Study) -> Real:
    """Of the judge's differences with people's."""
    if study.judge_correlation is not None:
        return study.judge_correlation
    if study.measures("judge_correlation"):
        return _cautious(study)
    if "judge_correlation" in study.guide.pinned:
        return study.guide.pinned["judge_correlation"]
    assert study.judge_agreement is not None
    accuracy = study.estimate("accuracy") if study.measures("accuracy") else study.accuracy
    accuracy = USUAL_ACCURACY if accuracy is None else accuracy
    # Cohen's kappa: near 0% or 100%, even a useless judge agrees most of the time.
    kappa = 1 - (1 - study.judge_agreement) / maximum(2 * accuracy * (1 - accuracy), 1e-12)
    return minimum(maximum(kappa, 0.0) ** guessed_share(study, "judge_correlation"), _MOST)


def _cautious(study: Study) -> Real:
    """Toward the lower end of the pilot's interval, on Fisher's scale."""
    assert study.pilot is not None
    ends = study.estimate("judge_correlation"), study.pilot.intervals["judge_correlation"][0]
    middle, low = np.arctanh(np.clip(ends, -_MOST, _MOST))
    sds = leaning(study.assurance, is_second=True) * study.guide.cautious
    return clip(np.tanh(middle - (middle - low) * sds / special.ndtri(0.975)), 0.0, _MOST)
