"""`compare` and `audit`, on simulated votes."""

import json
import math
import pickle

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from sweep.votes import Arena, separated

import planner
from planner import InputError, audit, compare, read_results

ELO = 400 / math.log(10)
TALLIES = {"AB": (30, 20), "AC": (25, 10), "BC": (22, 18), "BD": (40, 12), "CD": (18, 11)}


def frame_of(tallies):
    rows = [
        (f"sys{first}", f"sys{second}", winner)
        for (first, second), counts in tallies.items()
        for winner, count in zip(("model_a", "model_b", "tie"), counts, strict=False)
        for _ in range(count)
    ]
    return pd.DataFrame(rows, columns=["model_a", "model_b", "winner"])


def results_of(tallies):
    return read_results(frame_of(tallies))


def against_first(comparison):
    """Each gap to the baseline, in log odds, with its interval's half-width."""
    pairs = [pair for pair in comparison.pairs if pair.baseline == comparison.pairs[0].baseline]
    pairs.sort(key=lambda pair: pair.candidate)
    return np.array([(pair.gap, pair.high - pair.gap) for pair in pairs]).T / ELO


def test_ratings_agree_with_glm():
    # R: glm(cbind(wins, losses) ~ X[, -1] - 1, binomial), where a row of X has 1 and -1 for its two systems
    found = compare(results_of(TALLIES))
    gaps, reach = against_first(found)
    assert gaps == pytest.approx([-0.4520740574, -0.8396073133, -1.5230878722])
    assert reach / 1.9599664 == pytest.approx([0.2450260345, 0.2701552682, 0.3363158858])
    assert found.pairs[1].p_value == pytest.approx(1.884412692e-03, rel=1e-4)
    ratings = np.array([system.mean for system in found.models])
    assert (ratings.mean(), *(ratings[1:] - ratings[0]) / ELO) == pytest.approx((1000, *gaps))
    assert isinstance(found, planner.Comparison)
    assert found.ranks == {"sysA": (1, 2), "sysB": (1, 3), "sysC": (2, 3), "sysD": (4, 4)}


@pytest.mark.parametrize("clusters", [0, 150])
def test_ties_and_clusters_agree_with_the_sandwich(clusters):
    arena = Arena(4, 3000, step=0.3, ties=0.4, clusters=clusters, loyalty=0.7)
    votes = arena.draw(np.random.default_rng(0))
    design = (np.eye(4)[votes.first] - np.eye(4)[votes.second])[:, 1:]
    model = sm.GLM(votes.share, design, sm.families.Binomial())
    expected = model.fit(cov_type="cluster", cov_kwds={"groups": votes.cluster})
    gaps, reach = against_first(compare(arena.results(votes), baseline="m0"))
    assert gaps == pytest.approx(expected.params)
    assert reach / 1.96 == pytest.approx(expected.bse, rel=0.04)
    assert np.abs(np.log(expected.bse / model.fit().bse)).min() > 0.15  # the binomial's would not do


@pytest.mark.parametrize("arena", [Arena(4, 200, ties=0.6), Arena(3, 200, clusters=8, loyalty=0.8)], ids=str)
def test_error_rates_are_as_stated(arena):
    assert {figure.verdict for figure in arena.measure(600)} == {"holds"}


def test_the_votes_needed_separate_neighbours():
    arena = Arena(3, 300, step=0.25, ties=0.3)
    assert separated(arena, 120) == pytest.approx((0.8, 0.8), abs=0.1)


def test_the_decision():
    clear = compare(results_of({"AB": (70, 30, 10)}))
    assert (clear.decision.choice, clear.decision.basis, clear.votes_needed) == ("sysA", "score", ())
    close = compare(results_of(TALLIES))
    assert (close.decision.choice, close.decision.more_items) == (None, close.votes_needed[0].votes_between)
    assert "more votes between sysA and sysB" in close.decision.text
    priced = compare(results_of(TALLIES), costs={"sysA": 3, "sysB": 2, "sysC": 1, "sysD": 1})
    assert (priced.decision.choice, priced.decision.basis) == ("sysB", "cost")
    pair = compare(results_of(TALLIES), baseline="sysD", candidate="sysA")
    assert [(each.gap / ELO, each.items) for each in pair.pairs] == [(pytest.approx(1.5230878722), 0)]


@pytest.mark.parametrize("tally", [(10, 10), (0, 0, 20)])
def test_level_systems_need_no_number_of_votes(tally):
    found = audit(results_of({"AB": tally}))
    assert (found.votes_needed[0].votes_between, found.items_needed) == (None, None)
    assert all(system.low < 1000 < system.high for system in found.models)
    assert "too close" in str(found)


@pytest.mark.parametrize(
    ("tallies", "words"),
    [
        (TALLIES | {"EA": (7, 0)}, "'sysE' never lost in its 7 votes"),
        (TALLIES | {"DE": (4, 0)}, "'sysE' never won in its 4 votes"),
        (TALLIES | {"EF": (3, 3), "EA": (5, 0), "FB": (1, 0)}, "'sysE' and 'sysF' never lost .* in 6 tries"),
        (TALLIES | {"EF": (3, 3)}, "2 parts that never meet.*'sysE' and 'sysF'; 'sysA'"),
    ],
)
def test_votes_that_give_no_ratings(tallies, words):
    for analyse in compare, audit:
        with pytest.raises(InputError, match=words):
            analyse(results_of(tallies))
    rest = read_results(frame_of(tallies), systems=["sysA", "sysB", "sysC", "sysD"])
    assert compare(rest).models == compare(results_of(TALLIES)).models


def test_a_system_that_only_one_cluster_judged():
    frame = frame_of(TALLIES | {"EA": (3, 3)})
    frame["cluster"] = np.where(frame["model_a"] == "sysE", 0, frame.index % 10)
    with pytest.raises(InputError, match="link 'sysE' to the rest are in one cluster"):
        compare(read_results(frame))


@pytest.mark.parametrize(
    ("tallies", "words"),
    [
        (TALLIES | {"EA": (30, 0, 1)}, "sysE never lost a vote. Only ties"),
        (TALLIES | {"EA": (3, 3)}, "under 20 votes for sysE"),
        ({"AB": (80, 20), "BC": (80, 20), "CA": (80, 20)}, "took 80% of the votes"),
    ],
)
def test_cautions(tallies, words):
    assert [words in note for note in compare(results_of(tallies)).notes] == [True]


@pytest.mark.parametrize(
    "keywords",
    [
        {"margin": 0.05},
        {"sides": 1},
        {"test": "permutation"},
        {"measure": "f1"},
        {"lower_is_better": True},
        {"weights": {"a": 1}},
        {"plan": planner.items_needed(gap=0.1)},
    ],
    ids=lambda keywords: next(iter(keywords)),
)
def test_options_that_mean_nothing_for_votes(keywords):
    with pytest.raises(InputError, match=f"^{next(iter(keywords))} is not supported with votes"):
        compare(results_of(TALLIES), **keywords)


def test_an_audit_has_the_same_ratings():
    results = results_of(TALLIES)
    found, compared = audit(results, measure="mean"), compare(results, sides=2)
    assert (found.models, found.ranks) == (compared.models, compared.ranks)
    assert (found.votes_needed, found.items, found.item_table.empty) == (compared.votes_needed, 206, True)
    assert found.detectable_gap == pytest.approx(found.smallest_significant_gap * 2.8016 / 1.96, rel=1e-3)
    for each in found, compared:
        assert str(pickle.loads(pickle.dumps(each))) == str(each)
        assert json.loads(json.dumps(each.to_dict(), allow_nan=False)) == each.to_dict()
        assert "Elo scale" in str(each)
    with pytest.raises(InputError, match="difficulty is not supported with votes"):
        audit(results, difficulty=["easy"])


def test_the_commands(run, tmp_path):
    frame_of(TALLIES).to_csv(tmp_path / "votes.csv", index=False)
    assert run("compare", "votes.csv", "--report", "memo.md", "-o", "ratings.xlsx")[0] == 0
    assert "Bradley-Terry model to 206 votes" in (tmp_path / "memo.md").read_text().replace("\\", "")
    assert run("audit", "votes.csv", "-o", "audit.csv")[0] == 0
    assert json.loads(run("audit", ".", "--json")[1])["ranks"]["sysD"] == [4, 4]
    status, _, said = run("audit", "votes.csv", "--item-table", "items.csv")
    assert (status, "--item-table is not supported with votes" in said) == (2, True)
