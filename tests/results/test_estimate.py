import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from statsmodels.stats.anova import anova_lm
from statsmodels.stats.proportion import proportion_confint
from worlds import World, frame_of, table_of, truth_of

import planner
from planner import InputError


def pilot_of(frame, **names):
    return planner.estimate(planner.read_results(frame), **names)


def test_one_run_gives_plain_shares_with_wilson_intervals():
    pilot = pilot_of(table_of(70, 12, 2, 16))
    assert (pilot.accuracy, pilot.discordance, pilot.flip_rate, pilot.icc) == (0.82, 0.14, None, None)
    assert pilot.intervals["discordance"] == pytest.approx(proportion_confint(14, 100, method="wilson"))
    assert pilot_of(table_of(70, 12, 2, 16), baseline="B").accuracy == 0.72


@pytest.mark.parametrize("graded", [False, True])
def test_unbalanced_data_recover_the_truth(graded):
    world, rng = World(cluster_sd=0.7, graded=graded), np.random.default_rng(1)
    scores = world.draw(rng, 6000, 5, 3)
    scores[rng.random(scores.shape) < 0.3] = np.nan
    scores[:, np.arange(5) > rng.integers(0, 5, (6000, 1))] = np.nan
    pilot = pilot_of(frame_of(scores), baseline="a")
    for name, value in truth_of(world).items():
        if name != "gap":
            low, high = pilot.intervals[name]
            assert abs(getattr(pilot, name) - value) < 0.8 * (high - low) < 0.07, name
    assert pilot.icc_scores > pilot.icc


def test_the_icc_is_that_of_statsmodels_anova():
    rng = np.random.default_rng(2)
    scores = World(cluster_sd=0.7, graded=True).draw(rng, 25, 6, 1)
    scores[:, np.arange(6) > rng.integers(0, 6, (25, 1))] = np.nan
    gaps = pd.DataFrame(
        {"gap": (scores[1] - scores[0]).ravel(), "cluster": np.repeat(np.arange(25), 6)}
    ).dropna()
    between, within = anova_lm(smf.ols("gap ~ C(cluster)", gaps).fit())["mean_sq"]
    sizes = gaps.groupby("cluster").size()
    size = (sizes.sum() - (sizes**2).sum() / sizes.sum()) / 24
    pilot = pilot_of(frame_of(scores))
    assert pilot.icc == pytest.approx((between - within) / (between + (size - 1) * within))
    assert (pilot.cluster_size, pilot.cluster_cv) == pytest.approx(
        (sizes.mean(), sizes.std(ddof=0) / sizes.mean())
    )


def test_no_discordant_item_is_not_no_discordance():
    pilot = pilot_of(table_of(20, 0, 0, 5))
    assert pilot.intervals["discordance"] == pytest.approx((0, 0.13319), abs=1e-5)
    assert "too small to tell" in str(pilot)
    plan = planner.items_needed(gap=0.1, pilot=pilot)
    assert plan.discordance == 0.1
    assert any("was raised to 10%" in note for note in plan.notes)


def test_rounding_error_is_no_variance():
    pilot = pilot_of(frame_of(np.array([[0.6, 0.7, 0.8], [0.5, 0.6, 0.7]])[:, :, None, None]))
    assert pilot.sd_diff == 0
    with pytest.raises(InputError, match="no variance to plan from"):
        planner.items_needed(gap=0.1, pilot=pilot)


def test_a_negative_icc_is_shown_and_planned_as_none():
    scores = np.zeros((2, 30, 2, 1))
    scores[0, :20, 0] = scores[1, :20, 1] = 1
    pilot = pilot_of(frame_of(scores))
    assert pilot.icc < 0
    assert planner.items_needed(gap=0.1, pilot=pilot).icc >= 0


def test_items_that_one_system_lacks_are_counted():
    frame = table_of(30, 5, 5, 10).iloc[:-4]
    assert pilot_of(frame).items == 46
    assert "4 items that only a has" in str(pilot_of(frame))


@pytest.mark.parametrize(
    ("systems", "names", "words"),
    [
        (1, {}, "one system"),
        (2, {"baseline": "z"}, "Choose from"),
        (2, {"baseline": "a", "candidate": "a"}, "different"),
    ],
)
def test_unclear_systems(systems, names, words):
    with pytest.raises(InputError, match=words):
        pilot_of(frame_of(np.random.default_rng(0).integers(0, 2, (systems, 9, 1, 1)) * 1.0), **names)
