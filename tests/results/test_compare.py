import json

import numpy as np
import openpyxl
import pandas as pd
import pytest
from scipy import stats
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.proportion import proportions_ztest
from statsmodels.stats.weightstats import ttost_paired
from worlds import World, frame_of, table_of

import planner
from planner import InputError


def compare(frame, **keywords):
    return planner.compare(planner.read_results(frame), **keywords)


def only_pair(frame, **keywords):
    (pair,) = compare(frame, **keywords).pairs
    return pair


def test_paired_counts():
    frame, table = table_of(70, 12, 2, 16), [[70, 12], [2, 16]]
    assert only_pair(frame, test="exact").p_value == pytest.approx(0.012939, abs=1e-6)
    assert only_pair(frame, test="score").p_value == pytest.approx(
        mcnemar(table, exact=False, correction=False).pvalue
    )
    pair = only_pair(frame)
    assert (pair.test, pair.gap) == ("mid-p", pytest.approx(-0.1))
    assert pair.p_value == pytest.approx(mcnemar(table).pvalue - stats.binom.pmf(2, 14, 0.5))
    assert only_pair(table_of(5, 10, 11, 5), test="exact").p_value == pytest.approx(1)


def test_the_interval_ends_where_the_test_against_a_margin_turns():
    frame = table_of(70, 12, 2, 16)
    assert only_pair(
        frame, goal="non-inferiority", margin=-only_pair(frame).low, baseline="a"
    ).p_value == pytest.approx(0.05)


def test_unpaired():
    frame = table_of(70, 12, 2, 16)
    assert only_pair(frame, paired=False).p_value == pytest.approx(proportions_ztest([82, 72], [100, 100])[1])
    assert only_pair(frame, paired=False, test="exact").p_value == pytest.approx(
        stats.fisher_exact([[82, 18], [72, 28]]).pvalue
    )
    scores = World(graded=True).draw(np.random.default_rng(0), 30, 1, 1)
    assert only_pair(frame_of(scores), paired=False).p_value == pytest.approx(
        stats.ttest_ind(*scores.squeeze()).pvalue
    )
    scores[0, 20:] = np.nan
    welch = stats.ttest_ind(*scores.squeeze(), equal_var=False, nan_policy="omit")
    assert only_pair(frame_of(scores), paired=False).p_value == pytest.approx(welch.pvalue)


def test_equal_clusters_are_the_t_test_on_their_means():
    scores = World(cluster_sd=0.6).draw(np.random.default_rng(1), 25, 4, 3)
    baseline, candidate = scores.mean(axis=(2, 3))
    pair, expected = only_pair(frame_of(scores)), stats.ttest_rel(candidate, baseline)
    assert (pair.p_value, pair.low, pair.high) == pytest.approx(
        (expected.pvalue, *expected.confidence_interval())
    )
    same = only_pair(frame_of(scores), goal="equivalence", margin=0.1, sides=1)
    assert same.p_value == pytest.approx(ttost_paired(candidate, baseline, -0.1, 0.1)[0])


def test_unequal_clusters_by_leaving_each_out():
    rng = np.random.default_rng(2)
    scores = World(cluster_sd=0.6, graded=True).draw(rng, 12, 6, 1)
    scores[:, np.arange(6) > rng.integers(0, 6, (12, 1))] = np.nan
    gaps = scores[1] - scores[0]
    error = (11 * np.var([np.nanmean(np.delete(gaps, index, axis=0)) for index in range(12)])) ** 0.5
    assert only_pair(frame_of(scores)).p_value == pytest.approx(
        2 * stats.t.sf(abs(np.nanmean(gaps)) / error, 11)
    )


@pytest.mark.parametrize("test", ["mid-p", "exact", "score", "t"])
def test_identical_systems(test):
    found = compare(table_of(20, 0, 0, 5), test=test)
    (pair,) = found.pairs
    assert pair.p_value == 1
    assert pair.low < -0.1 < 0.1 < pair.high
    assert "cannot tell" in str(found)
    assert not only_pair(table_of(8, 0, 0, 2), test="t", goal="equivalence", margin=0.05).significant


def test_no_passes_still_have_an_error_bar():
    assert compare(table_of(0, 0, 0, 25)).models[0].high == pytest.approx(0.13319, abs=1e-5)


def test_a_one_sided_test_never_follows_the_data():
    frame = table_of(70, 12, 2, 16)
    with pytest.raises(InputError, match="direction"):
        compare(frame, sides=1)
    assert only_pair(frame, sides=1, baseline="a").p_value > 0.99
    assert only_pair(frame, sides=1, baseline="b").p_value < 0.01
    assert only_pair(frame, plan=planner.items_needed(gap=-0.1, sides=1), baseline="a").p_value < 0.01


def test_the_plan_sets_the_test_and_grading_shrinks_its_margin():
    frame = table_of(150, 12, 10, 28)
    plan = planner.items_needed(goal="non-inferiority", margin=0.1, grader_error=0.1)
    assert only_pair(frame, plan=plan).p_value == pytest.approx(
        only_pair(frame, goal="non-inferiority", margin=0.08, baseline="a").p_value
    )
    assert only_pair(frame, plan=planner.items_needed(gap=0.1, test="exact")).test == "exact"
    repeated = compare(
        frame_of(World().draw(np.random.default_rng(0), 30, 1, 2)), plan=planner.items_needed(gap=0.1)
    )
    assert repeated.pairs[0].test == "t"
    assert any("replaces its test" in note for note in repeated.notes)


def test_tiers_holm_and_resolution():
    passes = {"top": 90, "near": 88, "middle": 70, "low": 67, "bottom": 30}
    frame = pd.DataFrame(
        {"item": range(100)} | {name: (np.arange(100) < count) * 1 for name, count in passes.items()}
    )
    found = compare(frame)
    assert [(system.name, system.tier) for system in found.models] == list(
        zip(passes, [1, 1, 2, 2, 3], strict=True)
    )
    assert found.differing_neighbours == (("near", "middle"), ("low", "bottom"))
    ordered = sorted(found.pairs, key=lambda pair: pair.p_value)
    by_hand = np.minimum(
        np.maximum.accumulate([(10 - rank) * pair.p_value for rank, pair in enumerate(ordered)]), 1
    )
    assert [pair.adjusted_p_value for pair in ordered] == pytest.approx(by_hand)
    assert (len(found.resolution.dead_items), len(found.resolution.strong_items)) == (40, 60)
    assert len(compare(frame, comparisons="vs-baseline", baseline="low").pairs) == 4
    assert json.loads(json.dumps(found.to_dict(), allow_nan=False))["models"][0]["items"] == 100


def test_resolution_of_one_pair():
    found = compare(table_of(130, 15, 25, 30), test="exact").resolution
    needed = next(wins for wins in range(20, 41) if stats.binomtest(wins, 40).pvalue <= 0.05)
    assert found.smallest_significant_gap == (2 * needed - 40) / 200
    assert found.detectable_gap == pytest.approx(
        planner.detectable_gap(items=200, discordance=0.2, test="exact").gap
    )
    assert found.steps == pytest.approx(0.05 / found.smallest_significant_gap)


@pytest.mark.parametrize("shape", [(150, 1, 1), (30, 4, 2)])
def test_false_positives_stay_near_alpha(shape):
    world, rng = World(lead=0, cluster_sd=0.8), np.random.default_rng(3)
    alarms = [only_pair(frame_of(world.draw(rng, *shape))).significant for _ in range(600)]
    assert np.mean(alarms) == pytest.approx(0.05, abs=0.022)


def test_items_that_one_system_lacks():
    found = compare(table_of(30, 5, 5, 10).iloc[:-4])
    assert ({system.name: system.items for system in found.models}, found.pairs[0].items) == (
        {"a": 50, "b": 46},
        46,
    )
    assert "4 items that only a has" in " ".join(found.notes)


def test_it_exports_like_any_table(tmp_path):
    found = compare(table_of(70, 12, 2, 16).replace({"model": {"a": "=1+1", "b": "<img src=x>"}}))
    for suffix in (".md", ".html", ".tex", ".csv", ".docx", ".xlsx"):
        found.save(tmp_path / f"result{suffix}")
    assert "<img" not in (tmp_path / "result.html").read_text()
    cells = [cell for row in openpyxl.load_workbook(tmp_path / "result.xlsx").active for cell in row]
    assert {(cell.value, cell.data_type) for cell in cells} >= {("=1+1", "s"), (0.82, "n")}


def test_one_more_loss_never_helps_to_show_no_worse():
    scores, p_values = np.ones((2, 28, 3, 1)), []
    for cluster in range(4):
        p_values.append(
            only_pair(frame_of(scores), goal="non-inferiority", margin=0.05, baseline="a").p_value
        )
        scores[1, cluster, 0] = 0
    assert p_values == sorted(p_values)
    assert p_values[1] > 0.05


def test_the_baseline_of_a_directed_test_is_never_a_silent_guess():
    frame = table_of(70, 2, 12, 16)
    with pytest.raises(InputError, match="needs a direction"):
        compare(frame, goal="non-inferiority", margin=0.03)
    plan = planner.items_needed(goal="non-inferiority", margin=0.03)
    assert "taking b as the baseline" in str(compare(frame.replace({"model": {"a": "candidate"}}), plan=plan))
    pilot = planner.estimate(planner.read_results(frame), baseline="b")
    assert only_pair(frame, plan=planner.items_needed(gap=0.05, sides=1, pilot=pilot)).baseline == "b"


def test_scores_on_different_items_can_mislead():
    assert any("Trust the gap" in note for note in compare(table_of(45, 5, 0, 50).iloc[:-50]).notes)


def test_a_constant_gap_on_three_items_has_no_interval():
    pair = only_pair(frame_of(np.array([[0.5, 0.6, 0.7], [0.6, 0.7, 0.8]])[:, :, None, None]))
    assert (pair.p_value, pair.low, pair.high) == (0.25, None, None)


@pytest.mark.parametrize("baseline", ["a", "b"])
@pytest.mark.parametrize("aim", [{"sides": 1}, {"goal": "non-inferiority", "margin": 0.05, "sides": 1}])
def test_tiers_look_both_ways(baseline, aim):
    scores = np.array([np.arange(100) < passes for passes in (90, 30)], float)[:, :, None, None]
    comparison = planner.compare(planner.read_results(frame_of(scores)), baseline=baseline, **aim)
    assert [(system.name, system.tier) for system in comparison.models] == [("a", 1), ("b", 2)]


def test_resolution_is_given_for_one_pair_and_for_all():
    scores = (np.random.default_rng(0).random((6, 300, 1, 1)) < 0.7).astype(float)
    results = planner.read_results(frame_of(scores))
    comparison = planner.compare(results)
    many, text = comparison.resolution, " ".join(str(comparison).split())
    alone = [planner.compare(results, baseline="a", candidate=name).resolution for name in "bcdef"]
    assert many.comparisons == 15
    assert many.detectable_gap > 1.25 * many.one_pair_detectable_gap
    assert many.one_pair_detectable_gap == pytest.approx(
        np.median([each.detectable_gap for each in alone]), rel=0.05
    )
    assert all(each.one_pair_detectable_gap == each.detectable_gap for each in alone)
    assert "compared alone" in text
    assert "Correcting for the 15 pairs" in text


def test_a_clustered_plan_stops_for_results_that_name_no_clusters():
    frame = frame_of(World().draw(np.random.default_rng(0), 30, 4, 1)).rename(columns={"cluster": "zeta"})
    plan = planner.power(items=120, cluster_size=4, gap=0.1)
    with pytest.raises(InputError, match="cluster_column='none'"):
        planner.compare(planner.read_results(frame), plan)
    assert planner.compare(planner.read_results(frame, cluster_column="zeta"), plan).pairs[0].test == "t"
    independent = planner.compare(planner.read_results(frame, cluster_column="none"), plan)
    assert any("as you asked" in note for note in independent.notes)
