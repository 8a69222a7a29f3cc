"""Many systems that miss items are measured together just as each pair is alone."""

import numpy as np
import pandas as pd
import pytest

import planner
from planner._analysis.examining import examine


@pytest.mark.parametrize("strata", [False, True])
@pytest.mark.parametrize("size", [1, 4])
@pytest.mark.parametrize("graded", [False, True])
def test_together_as_alone(graded, size, strata):
    rng = np.random.default_rng(0)
    system, item = np.indices((6, 120)).reshape(2, -1)
    scores = rng.gamma(0.5, 9, 720) if graded else rng.integers(0, 3, 720)
    frame = pd.DataFrame({"model": [f"m{each}" for each in system], "item": item, "cluster": item // size})
    frame = frame.assign(score=scores) if graded else frame.assign(passes=scores, runs=2)
    # One has every item, one lacks whole clusters, and two share nothing of a stratum.
    kept = (rng.random(720) < 0.8) & ((system != 4) | (item % 60 > 20)) & ((system != 5) | (item < 72))
    frame = frame.assign(topic=item // 60)[kept | (system == 0)].sample(frac=1, random_state=0)
    results = planner.read_results(frame, stratum_column="topic" if strata else None)
    keywords = {"weights": {"0": 1, "1": 2}} if strata else {}
    together = examine(results, None, None, None, keywords).judged.seen
    assert len(together) >= 14
    for pair, observed in together.items():
        (alone,) = examine(results, None, *pair, keywords).judged.seen.values()
        assert observed.items == alone.items
        assert observed.means[:4] == pytest.approx(tuple(map(float, alone.means[:4])))
        assert (observed.means.spread or ()) == pytest.approx(tuple(alone.means.spread or ()))
