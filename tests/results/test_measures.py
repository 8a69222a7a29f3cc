"""F1, macro-F1, AUC, pass@K and pass^K, against peers, brute force and simulation."""

from itertools import combinations, product

import numpy as np
import pandas as pd
import pytest
from classified import classified
from scipy import stats
from sweep.measures import GROUPS
from worlds import World, frame_of

import planner
from planner._analysis import pairing
from planner._analysis.measures import flipped, measured
from planner._analysis.measures.base import Swaps
from planner._engine.decision import Decision


def read(frame, column="label", **options):
    return planner.read_results(frame, truth_column="truth", score_column=column, **options)


def pair_of(results, measure):
    found = measured(results, measure, results.models)
    return found, *pairing.shared_items(*pairing.systems_of(found.results, results.models))[:2]


def scores_of(results, measure):
    return [each.mean.mean() for each in pair_of(results, measure)[1:]]


def error_of(results, measure):
    found, first, second = pair_of(results, measure)
    return found.estimator(True, False).means([pairing.differences_of(first, second)]).error


def notes_of(results, measure):
    return {note.kind: str(note) for note in measured(results, measure, results.models).notes}


def plain_f1(truth, said, classes):
    each = [
        2 * ((truth == c) & (said == c)).sum(-1) / ((truth == c).sum(-1) + (said == c).sum(-1))
        for c in classes
    ]
    return np.mean(each, axis=0)


def plain_auc(truth, said):
    ranks, positives = stats.rankdata(said, axis=-1), (truth == 1).sum(-1)
    return ((ranks * (truth == 1)).sum(-1) / positives - (positives + 1) / 2) / (truth != 1).sum(-1)


PLAIN = {
    "f1": (2, "label", lambda truth, said: plain_f1(truth, said, [1])),
    "macro-f1": (3, "label", lambda truth, said: plain_f1(truth, said, [0, 1, 2])),
    "auc": (2, "chance", plain_auc),
}


@pytest.mark.parametrize(
    ("measure", "classes", "column", "expected"),
    [  # scikit-learn 1.9.1, for each system
        ("f1", 2, "label", [0.6740331491712708, 0.7738095238095238]),  # f1_score(truth, label)
        ("f1:0", 2, "label", [0.802675585284281, 0.8782051282051282]),  # pos_label=0
        ("Macro_F1", 4, "label", [0.727815790079941, 0.8182881117967806]),  # average="macro"
        ("f1:2", 4, "label", [0.7111111111111111, 0.8192771084337349]),  # f1_score(truth == 2, label == 2)
        ("auc", 2, "chance", [0.9034474726298626, 0.9482102647721096]),  # roc_auc_score(truth, chance)
        ("auc:1", 4, "chance", [0.8935190650454492, 0.9500649273993624]),  # truth == 1
    ],
)
def test_scores_are_scikit_learns(measure, classes, column, expected):
    assert scores_of(read(classified(classes=classes), column), measure) == pytest.approx(expected, rel=1e-12)


def test_the_auc_test_is_delongs():
    """pROC 1.19.1: roc.test(roc(truth, b), roc(truth, a), method = "delong")$statistic."""
    results = read(classified(), "chance")
    z = np.diff(scores_of(results, "auc"))[0] / error_of(results, "auc")
    assert z == pytest.approx(2.72655743494616, rel=1e-10)


@pytest.mark.parametrize(("measure", "size"), list(product(PLAIN, [1, 4])))
def test_errors_are_a_paired_bootstraps(measure, size):
    classes, column, plain = PLAIN[measure]
    frame = classified(240 // size, classes)
    frame = frame.loc[frame.index.repeat(size)].assign(cluster=lambda f: f.item, item=np.arange(480) % 240)
    drawn = np.random.default_rng(0).integers(0, 240 // size, (2000, 240 // size))
    first, second = (
        plain(own.truth.to_numpy()[::size][drawn], own[column].to_numpy()[::size][drawn])
        for _, own in frame.groupby("model")
    )
    assert error_of(read(frame, column), measure) == pytest.approx((second - first).std(), rel=0.07)


def test_macro_f1_of_a_class_for_each_item_is_as_unsure_as_accuracy():
    frame = classified().assign(own=lambda f: "class " + f.item.astype(str))
    results = read(frame.assign(truth=frame.own, label=frame.own.where(frame.label == frame.truth, "other")))
    assert error_of(results, "macro-f1") == pytest.approx(error_of(results, "mean"))


@pytest.mark.parametrize("measure", PLAIN)
def test_runs_are_pooled_and_never_counted_as_items(measure):
    classes, column, plain = PLAIN[measure]
    once = classified(classes=classes)
    twice = pd.concat([once.assign(run=1), once.assign(run=2)])
    assert error_of(read(twice, column), measure) == pytest.approx(error_of(read(once, column), measure))
    swapped = once.assign(run=2, model=once.model[::-1].to_numpy())
    mixed = read(pd.concat([once.assign(run=1), swapped]), column)
    assert scores_of(mixed, measure) == pytest.approx(
        [plain(once.truth.to_numpy(), once[column].to_numpy())] * 2
    )
    assert "runs-pooled" in notes_of(mixed, measure)


def test_systems_are_measured_on_the_same_items():
    frame = classified()
    results = read(frame.drop(index=range(20)))
    assert scores_of(results, "f1") == pytest.approx(scores_of(read(frame[frame.item >= 20]), "f1"))
    assert "leaves out 20 items" in notes_of(results, "f1")["left-out"]
    found, *systems = pair_of(results, "f1")
    wrong = frame.assign(label=frame.label.where(frame.index >= 20, 1 - frame.truth))
    assert [each.mean.mean() for each in found.as_fails(systems)] == pytest.approx(
        scores_of(read(wrong), "f1")
    )


def relabelled(*labels):
    frame = classified(classes=len(labels))
    return frame.assign(**{key: np.array(labels)[frame[key]] for key in ("truth", "label")})


@pytest.mark.parametrize(
    ("labels", "measure"),
    [
        (("no", "Yes"), "f1"),
        ((False, True), "f1"),
        ((False, True), "f1:1"),
        (("negative", "positive"), "f1"),
        ((-1, 1), "f1"),
        (("ham", "Spam"), "F1: spam"),
    ],
)
def test_the_positive_class_is_obvious_or_named_and_is_stated(labels, measure):
    results = read(relabelled(*labels))
    assert scores_of(results, measure) == pytest.approx(scores_of(read(classified()), "f1"))
    assert (
        f"{str(labels[1])!r} as the positive".lower() in notes_of(results, measure)["about-positive"].lower()
    )


def test_a_label_that_no_item_has_is_a_miss_and_not_a_class():
    frame = relabelled("cat", "dog", "owl")
    frame.loc[:4, "label"] = "unsure"
    own = frame[frame.model == "a"]
    expected = plain_f1(own.truth.to_numpy(), own.label.to_numpy(), ["cat", "dog", "owl"])
    assert scores_of(read(frame), "macro-f1")[0] == pytest.approx(expected)
    assert "5 predictions" in notes_of(read(frame), "macro-f1")["stray-labels"]


@pytest.mark.parametrize(
    ("results", "measure", "kind"),
    [
        (lambda: read(classified(40)), "f1", "few-positives"),
        (lambda: read(classified(cluster_size=20)), "f1", "few-positives"),
        (lambda: read(classified()), "auc", "hard-labels"),
        (lambda: read(classified(), "chance"), "auc:0", "under-chance"),
    ],
)
def test_what_is_doubtful_is_noted(results, measure, kind):
    assert kind in notes_of(results(), measure)
    assert list(notes_of(read(classified(), "chance"), "auc")) == ["about-positive"]


def runs_of(runs, graded=False):
    return frame_of(World(graded=graded, ability=0).draw(np.random.default_rng(1), 30, 1, runs))


@pytest.mark.parametrize(
    ("results", "measure", "words"),
    [
        (lambda: read(relabelled("ham", "spam")), "f1", "measure='f1:spam' or measure='f1:ham'"),
        (lambda: read(relabelled(1, 2)), "f1", "Which class is positive"),
        (lambda: read(relabelled("ham", "spam")), "f1:eggs", "no item has that true label"),
        (lambda: read(classified(classes=3)), "f1", "macro-f1"),
        (lambda: read(classified().assign(truth=1)), "f1", "at least two classes"),
        (lambda: read(classified().assign(truth=lambda f: 1 * (f.item == 0))), "f1", "just 1 item"),
        (lambda: read(classified(), "chance"), "f1", "measure='auc'"),
        (lambda: read(classified(), "chance"), "mean", "accuracy needs labels"),
        (lambda: read(relabelled("ham", "spam")), "auc:spam", "not numbers"),
        (
            lambda: read(classified().assign(k=lambda f: f.item % 2), stratum_column="k"),
            "f1",
            "stratum_column",
        ),
        (lambda: planner.read_results(runs_of(3)), "f1", "truth_column"),
        (lambda: planner.read_results(runs_of(3)), "pass@4", "has 3.*measure='pass@3'"),
        (lambda: planner.read_results(runs_of(3)[1:]), "pass^3", "fewer on 1 item"),
        (lambda: planner.read_results(runs_of(1)), "pass^2", "run_column"),
        (lambda: planner.read_results(runs_of(3, graded=True)), "pass@2", "graded"),
        *((lambda: planner.read_results(runs_of(1)), bad, "must be") for bad in ("pass@0", "pass@k", "", 5)),
    ],
)
def test_what_cannot_be_measured_is_refused_with_the_fix(results, measure, words):
    with pytest.raises(planner.InputError, match=words):
        planner.estimate(results(), measure=measure)


@pytest.mark.parametrize(("tries", "needs_all"), list(product([1, 3, 5], [False, True])))
def test_passes_are_the_mean_over_every_choice_of_runs(tries, needs_all):
    frame, measure = runs_of(5), f"pass{'@^'[needs_all]}{tries}"
    runs = frame.score.to_numpy().reshape(2, 30, 5)[..., list(combinations(range(5), tries))]
    expected = (runs.all(-1) if needs_all else runs.any(-1)).mean(-1)
    counts = frame.groupby(["model", "item"], as_index=False).agg(
        passes=("score", "sum"), runs=("score", "size")
    )
    for table in (frame, counts):
        _, first, second = pair_of(planner.read_results(table), measure)
        assert np.array([first.mean, second.mean]) == pytest.approx(expected)
        assert first.runs.max() == (1 if tries == 5 else 5)


def test_a_pilot_of_passes_is_for_its_own_runs():
    results = planner.read_results(runs_of(5))
    _, first, second = pair_of(results, "pass^3")
    pilot = planner.estimate(results, measure="pass^3")
    assert (pilot.measure, pilot.runs, pilot.run_sd) == ("pass^3", 5, None)
    assert pilot.sd_diff == pytest.approx((second.mean - first.mean).std(ddof=1))
    _, first, second = pair_of(results, "pass@5")
    assert planner.estimate(results, measure="pass@5").discordance == np.mean(first.mean != second.mean)


def test_a_pilot_of_a_classifier_has_the_tests_own_error():
    results = read(classified())
    pilot = planner.estimate(results, measure="f1")
    assert pilot.sd_diff / 240**0.5 == pytest.approx(error_of(results, "f1"))
    assert (pilot.measure, pilot.positive_share) == ("f1", 81 / 240)
    assert "by F1" in str(pilot)


@pytest.mark.parametrize("measure", PLAIN)
def test_few_clusters_are_swapped_in_every_way(measure):
    classes, column, plain = PLAIN[measure]
    frame = classified(80, classes, cluster_size=10)
    truth, said = frame.truth.to_numpy()[:80], frame[column].to_numpy().reshape(2, 80)
    said = stats.rankdata(said, axis=1) if measure == "auc" else said
    swapped = np.array(list(product([False, True], repeat=8))).repeat(10, axis=1)
    gaps = plain(truth, np.where(swapped, *said)) - plain(truth, np.where(swapped, *said[::-1]))
    found, first, second = pair_of(read(frame, column), measure)
    sample = flipped(found.swaps(first, second))
    expected = gaps[0], np.mean(gaps >= gaps[0] - 1e-12), np.mean(gaps <= gaps[0] + 1e-12), 0
    assert sample == pytest.approx(expected)


def swapped_p(gaps):
    return Decision().p_value(flipped(Swaps(np.arange(gaps.size), gaps[:, None])))


@pytest.mark.parametrize(("wins", "losses"), [(0, 0), (3, 3), (5, 0), (1400, 1300)])
def test_swapping_passes_and_fails_is_the_exact_sign_test(wins, losses):
    expected = stats.binomtest(wins, wins + losses).pvalue if wins else 1.0
    assert swapped_p(np.repeat([1.0, -1, 0], [wins, losses, 9])) == pytest.approx(expected)


def test_many_clusters_are_swapped_at_random_alike_in_any_order():
    rng = np.random.default_rng(2)
    gaps = rng.normal(0.2, 1, 60)
    expected = np.mean(np.abs(rng.choice([-1, 1], (50_000, 60)) @ gaps) >= abs(gaps.sum()))
    assert swapped_p(gaps) == swapped_p(-gaps[::-1]) == pytest.approx(expected, abs=0.01)
    assert swapped_p(gaps + 9) == pytest.approx(1 / 20_000)


@pytest.mark.parametrize(
    ("group", "place"), [("agents", 4), ("agents", 7), ("classifiers", 2), ("classifiers", -1)]
)
def test_margins_keep_their_error_rate_where_few_items_differ(group, place):
    figures = GROUPS[group][place].measure(600, seed=1)
    assert [each for each in figures if each.verdict == "fails"] == []
    assert {each.verdict for each in figures if each.kind == "false claims"} == {"holds"}


def test_the_normal_test_on_auc_has_procs_p_value():
    """pROC 1.19.1: roc.test(roc(truth, b), roc(truth, a), method = "delong")$p.value."""
    (pair,) = planner.compare(read(classified(), "chance"), measure="auc", test="normal").pairs
    assert pair.p_value == pytest.approx(0.00639988134478)


@pytest.mark.parametrize("measure", [*PLAIN, "pass^2"])
def test_systems_that_never_differ_pass_a_gate_only_on_enough_items(measure):
    def alike(items):
        if measure not in PLAIN:
            return planner.read_results(frame_of(np.ones((2, items, 1, 3))))
        classes, column, _ = PLAIN[measure]
        return read(
            classified(items, classes).assign(label=lambda f: f.truth, chance=lambda f: f.truth / 2), column
        )

    outcomes = [planner.gate(alike(items), "a", 0.03, measure=measure).outcome for items in (40, 900)]
    assert outcomes == ["inconclusive", "pass"]
    assert all(0.5 < each.low < each.high == 1 for each in planner.compare(alike(40), measure=measure).models)
