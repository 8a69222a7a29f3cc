"""The enumerated tests against brute force over every possible table, written with scipy.stats."""

import numpy as np
import pytest
from scipy import optimize, stats

import planner
from planner._engine.power import binomial, mcnemar, two_proportions


def paired_tables(items, gap, discordance):
    wins, losses = (each.ravel() for each in np.indices((items + 1, items + 1)))
    wins, losses = wins[wins + losses <= items], losses[wins + losses <= items]
    chance = stats.binom.pmf(wins + losses, items, discordance) * stats.binom.pmf(
        wins, wins + losses, (discordance + gap) / 2 / discordance
    )
    return wins, losses, chance


def mcnemar_p(wins, losses, test):
    if test == "score":
        return stats.norm.sf((wins - losses) / np.sqrt(np.maximum(wins + losses, 1)))
    return stats.binom.sf(wins, wins + losses, 0.5) + stats.binom.pmf(wins, wins + losses, 0.5) / (
        2 if test == "mid-p" else 1
    )


@pytest.mark.parametrize("test", ["mid-p", "exact", "score"])
@pytest.mark.parametrize(
    ("items", "gap", "discordance", "alpha"),
    [
        (2, 0.5, 0.6, 0.4),
        (9, 0.3, 0.3, 0.05),
        (12, 0.5, 0.8, 0.0625),
        (60, 0.3, 1, 0.01),
        (152, 0.1, 0.2, 0.05),
        (700, 0.1, 0.6, 1e-5),
    ],
)
def test_mcnemar(test, items, gap, discordance, alpha):
    wins, losses, chance = paired_tables(items, gap, discordance)
    expected = chance[mcnemar_p(wins, losses, test) <= alpha / 2 + 1e-15].sum()
    for signed in (gap, -gap):
        plan = planner.power(items=items, gap=signed, discordance=discordance, alpha=alpha, test=test)
        assert plan.power == pytest.approx(expected, abs=1e-9)


def test_mcnemar_on_a_million_items():
    discordant = np.arange(297_000, 303_001)
    needed = stats.binom.isf(0.025, discordant, 0.5) + 1
    expected = stats.binom.pmf(discordant, 10**6, 0.3) @ stats.binom.sf(needed - 1, discordant, 0.3015 / 0.6)
    assert planner.power(items=10**6, gap=0.0015, discordance=0.3, test="exact").power == pytest.approx(
        expected, abs=1e-7
    )


def tango_z(wins, losses, items, null):
    """With the restricted maximum likelihood found numerically, not by Tango's closed form."""

    def misfit(loss):
        return -stats.multinomial.logpmf(
            [wins, losses, items - wins - losses], items, [loss + null, loss, 1 - 2 * loss - null]
        )

    loss = optimize.minimize_scalar(misfit, bounds=(max(0, -null), (1 - null) / 2), options={"xatol": 1e-9}).x
    return (wins - losses - items * null) / (items * (2 * loss + null - null**2)) ** 0.5


def test_tango():
    items, margin, z = 20, 0.3, stats.norm.isf(0.025)
    wins, losses, chance = paired_tables(items, 0.04, 0.2)
    scores = {pair: tango_z(*pair, items, -margin) for pair in zip(wins, losses, strict=True)}
    above = np.array([score >= z for score in scores.values()])
    below = np.array([scores[second, first] >= z for first, second in scores])
    inputs = {"items": items, "gap": 0.04, "discordance": 0.2, "margin": margin}
    assert planner.power(**inputs, goal="non-inferiority").power == pytest.approx(
        chance[above].sum(), abs=1e-9
    )
    assert planner.power(**inputs, goal="equivalence").power == pytest.approx(
        chance[above & below].sum(), abs=1e-9
    )


@pytest.mark.parametrize("level", [0.4, 0.025, 1 / 32, 1e-3, 1e-9])
def test_critical_counts_are_exact_at_every_size(level):
    discordant = np.r_[0:1500, 5_000_000:5_000_300].astype(float)
    for test in ("exact", "mid-p"):
        wins = mcnemar.wins_needed(discordant, test, level)
        assert (mcnemar_p(wins, discordant - wins, test) <= level * (1 + 1e-9)).all()
        assert (mcnemar_p(wins - 1, discordant - wins + 1, test) > level).all()
    for items in (2, 7, 90, 800):
        passes = np.arange(2 * items + 1.0)
        needed = two_proportions._passes_needed(passes, items, "exact", level)
        assert (stats.hypergeom.sf(needed - 1, 2 * items, items, passes) <= level * (1 + 1e-9)).all()
        assert (stats.hypergeom.sf(needed - 2, 2 * items, items, passes) > level).all()


@pytest.mark.parametrize("chance", [0.5, 0.9, 0.001])
def test_the_series_for_large_tails(chance):
    trials = np.full(81, np.ceil(10_001 / chance / (1 - chance)))
    counts = np.round(trials * chance) + 10 * np.arange(-40, 41)
    expected = stats.binom.sf(counts - 1, trials, chance)
    assert binomial.quick_upper_tail(counts, trials, chance) == pytest.approx(expected, abs=1e-7)


def random_questions(count):
    rng = np.random.default_rng(7)
    for index in range(count):
        discordance = min(1.0, rng.uniform(0.03, 1.2))
        decision = {"alpha": rng.choice([0.01, 0.05, 0.2]), "target_power": rng.choice([0.5, 0.8, 0.9])}
        yield (
            decision
            | [
                {
                    "gap": discordance * rng.uniform(0.1, 1),
                    "discordance": discordance,
                    "test": rng.choice(["mid-p", "exact", "score"]),
                },
                {
                    "goal": rng.choice(["equivalence", "non-inferiority"]),
                    "margin": rng.uniform(0.06, 0.3),
                    "discordance": discordance,
                },
                {
                    "gap": rng.uniform(0.07, 0.3),
                    "accuracy": rng.uniform(0, 0.7),
                    "paired": False,
                    "test": rng.choice(["exact", "score"]),
                },
            ][index % 3]
        )


@pytest.mark.parametrize("inputs", list(random_questions(45)))
def test_a_needed_size_is_the_smallest_from_which_power_stays(inputs):
    needed = planner.items_needed(**inputs).items
    sizes = range(max(needed - 1, 2), needed + 40 + int(20 * needed**0.5))
    enough = planner.table("power", rows={"items": sizes}, **inputs).values[:, 0] >= inputs["target_power"]
    assert enough[1:].all()
    assert enough[0] == (needed == 2)
