"""`compare`, `gate` and the memo under strata, prompts, a judge and other measures, on simulated scores."""

import json
import pickle

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import planner
from planner import InputError, compare, gate, read_results
from planner._analysis.all_pairs import apart, gaps_of_all
from planner._analysis.pairing import System, differences_of
from planner._engine.significance import jackknife


def long(scores, **columns):
    """From each system's scores, and columns that they share."""
    frames = [pd.DataFrame({"model": name, "score": own, **columns}) for name, own in scores.items()]
    return pd.concat(
        [each if "item" in each else each.assign(item=each.index) for each in frames], ignore_index=True
    )


def tickets(seed=0, sizes=(500, 100, 200), systems=("old", "new")):
    """The new system is better at billing, and far worse at legal."""
    rng, topic = np.random.default_rng(seed), np.repeat(["billing", "legal", "other"], sizes)
    rates = {"new": np.repeat([0.9, 0.35, 0.7], sizes)}
    return long({name: 1 * (rng.random(topic.size) < rates.get(name, 0.7)) for name in systems}, topic=topic)


def by_topic(frame):
    return read_results(frame, stratum_column="topic")


def prompted(seed=0, prompts=5, items=200, gap=0.1, sd=0.3):
    rng = np.random.default_rng(seed)
    old = rng.normal(size=(prompts, items)) * 0.5 + rng.normal(size=items)
    new = (
        old
        + gap
        + rng.normal(0, sd, (prompts, 1))
        + rng.normal(0, 0.5, items)
        + rng.normal(0, 0.5, old.shape)
    )
    prompt, item = np.indices(old.shape).reshape(2, -1)
    return long({"old": old.ravel(), "new": new.ravel()}, item=item, template=[f"p{each}" for each in prompt])


def by_prompt(frame):
    return read_results(frame, prompt_column="template")


def judged(seed=0, items=1500, labelled=300, flattery=0.5):
    """Two equal systems. The judge passes this share of the new one's failures."""
    rng = np.random.default_rng(seed)
    frame = long({name: 1.0 * (rng.random(items) < 0.7) for name in ("old", "new")})
    slips = rng.random(len(frame)) < np.where(frame["model"] == "new", flattery, 0.05)
    frame["judge"] = np.maximum(frame["score"], slips)
    return frame.assign(score=frame["score"].where(frame["item"] < labelled))


def by_judge(frame):
    return read_results(frame, score_column="score", judge_column="judge")


def memo_of(comparison, tmp_path):
    planner.report(comparison, tmp_path / "memo.html")
    return (tmp_path / "memo.html").read_text()


WEIGHTS = {"billing": 0.2, "legal": 0.7, "other": 0.1}


class TestStrata:
    def test_the_gap_is_weighted_with_satterthwaites_freedom(self):
        frame = tickets()
        wide = frame.pivot(index=["topic", "item"], columns="model", values="score")
        gaps, weights = (wide["new"] - wide["old"]).groupby("topic"), pd.Series(WEIGHTS)
        parts = weights**2 * gaps.var() / gaps.size()
        freedom = parts.sum() ** 2 / (parts**2 / (gaps.size() - 1)).sum()
        found = compare(by_topic(frame), baseline="old", weights=WEIGHTS)
        (pair,) = found.pairs
        assert (pair.low, pair.high) == pytest.approx(
            stats.t.interval(0.95, freedom, weights @ gaps.mean(), parts.sum() ** 0.5)
        )
        assert found.models[0].mean == pytest.approx(weights @ wide["old"].groupby("topic").mean())
        assert found.decision.choice == "old"
        assert "The weights matter" in str(found)

    def test_the_winner_that_loses_a_stratum_is_in_the_headline(self, tmp_path):
        results = by_topic(tickets())
        found, warning = compare(results), "Warning: new is clearly worse than old in 'legal'"
        assert found.decision.choice == "new"
        assert warning in found.decision.text
        assert found.between_strata.differs
        passed = gate(results, "old", 0.02)
        assert passed.outcome == "pass"
        assert warning in passed.to_dict()["text"]
        memo = memo_of(found, tmp_path)
        assert "by their shares of the items" in memo
        assert (
            f"{100 * found.pairs[0].gap / (1 - found.models[1].mean):.0f}% of the items were in its" in memo
        )

    def test_single_strata_are_a_holm_family_of_their_own(self):
        frame = tickets()
        strata = compare(by_topic(frame)).to_dict()["strata"]
        alone = [
            compare(read_results(rows.drop(columns="topic"))).pairs[0] for _, rows in frame.groupby("topic")
        ]
        assert [each["weight"] for each in strata] == [0.625, 0.125, 0.25]
        assert [each["pairs"][0]["p_value"] for each in strata] == [each.p_value for each in alone]
        assert min(each["pairs"][0]["adjusted_p_value"] for each in strata) == 3 * min(
            each.p_value for each in alone
        )

    @pytest.mark.parametrize(
        "keywords", [{}, {"goal": "non-inferiority", "margin": 0.05, "lower_is_better": True}]
    )
    def test_many_systems_give_what_each_pair_does(self, keywords):
        frame = tickets(systems=("old", "new", "third"))
        results = by_topic(frame.assign(cluster=frame["item"] // 4))
        together = compare(results, baseline="old", weights=WEIGHTS, **keywords).pairs[0]
        (alone,) = compare(results, baseline="old", candidate="new", weights=WEIGHTS, **keywords).pairs
        assert (together.low, together.high, together.p_value) == pytest.approx(
            (alone.low, alone.high, alone.p_value)
        )

    def test_a_public_stratum_is_checked_against_a_fresh_one(self):
        frame = tickets().replace({"topic": {"billing": "public"}})
        found = compare(by_topic(frame), baseline="old", fresh="other")
        public, _, fresh = (each.pairs[0].gap for each in found.strata)
        assert found.between_strata.contrast.difference == pytest.approx(public - fresh)
        assert "A leak to new would look so" in " ".join(str(found).split())

    def test_unequal_weights_on_clusters_keep_the_t_interval(self):
        frame = tickets()
        results = by_topic(frame.assign(cluster=frame["item"] // 20))
        (pair,) = compare(results, baseline="old", weights=WEIGHTS | {"legal": 0.1}).pairs
        (heavy,) = compare(results, baseline="old", weights=WEIGHTS).pairs
        assert [each.low + each.high for each in (pair, heavy)] == pytest.approx(
            [2 * pair.gap, 2 * heavy.gap]
        )

    def test_a_stratum_of_one_item_is_noted_and_cannot_be_weighted_up(self):
        results = by_topic(tickets(sizes=(300, 1, 100)))
        with pytest.raises(InputError, match="'legal' has 70% of the weight but only one item"):
            compare(results, weights=WEIGHTS)
        found = compare(results)
        assert found.pairs[0].items == 401
        assert any("only one item in 'legal'" in note for note in found.notes)

    @pytest.mark.parametrize(
        ("weights", "words"),
        [
            (WEIGHTS | {"tax": 1}, "'tax', which has no scored items"),
            ({"billing": 1, "legal": 1}, "no weight for 'other'"),
            (WEIGHTS | {"legal": -1}, "the weight of 'legal' is -1"),
        ],
    )
    def test_bad_weights(self, weights, words):
        with pytest.raises(InputError, match=words):
            compare(by_topic(tickets()), weights=weights)

    def test_a_system_must_have_every_stratum_that_counts(self):
        results = by_topic(tickets().query("not (model == 'new' and topic == 'legal')"))
        with pytest.raises(InputError, match="new has no scores in the stratum 'legal'"):
            compare(results)
        assert compare(results, weights=WEIGHTS | {"legal": 0}).pairs[0].items == 700

    def test_a_plan_gives_the_weights(self, tmp_path):
        results, plan = by_topic(tickets()), planner.items_needed(gap=0.1, discordance=0.4, strata=WEIGHTS)
        found = compare(results, plan)
        assert found.pairs[0].gap == pytest.approx(compare(results, weights=WEIGHTS).pairs[0].gap)
        assert f"{plan.allocation['legal']:,}, weight 70%" in memo_of(found, tmp_path)
        assert (
            "This departs from the plan in: weights."
            in compare(results, plan, weights=WEIGHTS | {"legal": 2}).notes
        )

    def test_the_command_takes_weights(self, tmp_path, run):
        tickets().to_csv(tmp_path / "scores.csv", index=False)
        flags = ["--stratum-column", "topic", "--weights", "billing=20%,legal=70%,other=10%", "--json"]
        _, output, _ = run("compare", "scores.csv", *flags)
        assert [each["weight"] for each in json.loads(output)["strata"]] == pytest.approx([0.2, 0.7, 0.1])


class TestPrompts:
    def test_the_prompts_noise_is_in_the_gap(self, tmp_path):
        frame = prompted()
        wide = frame.pivot(index=["template", "item"], columns="model", values="score")
        table = (wide["new"] - wide["old"]).to_numpy().reshape(5, 200)
        residual = (
            (table - table.mean(axis=0) - table.mean(axis=1, keepdims=True) + table.mean()).var() * 1000 / 796
        )
        found = compare(by_prompt(frame), baseline="old")
        assert found.prompts.prompt_sd**2 == pytest.approx(table.mean(axis=1).var(ddof=1) - residual / 200)
        assert found.pairs[0].reading == "inconclusive"
        assert "more prompts" in found.decision.text
        assert "prompts like these" in memo_of(found, tmp_path)

    def test_without_it_items_would_tell(self):
        found = compare(by_prompt(prompted(prompts=8, items=40, sd=0, gap=0.14)))
        assert "more items" in found.decision.text
        assert "more prompt" not in found.decision.text

    def test_holes_are_filled_and_count_as_missing(self):
        frame = prompted(gap=1)
        whole, holed = (compare(by_prompt(each)) for each in (frame, frame.drop(frame.index[1000::17])))
        assert holed.pairs[0].gap == pytest.approx(whole.pairs[0].gap, abs=0.02)
        assert holed.models[0].missing == 0.059
        assert (
            gate(by_prompt(frame.query("not (model == 'new' and template == 'p0')")), "old", 0.5).missing[
                "new"
            ]
            == 0.2
        )

    def test_a_prompt_for_each_item_is_refused(self):
        frame = prompted()
        with pytest.raises(InputError, match="under every prompt"):
            compare(by_prompt(frame[frame["template"] == "p" + (frame["item"] % 5).astype(str)]))


class TestJudge:
    def test_flattery_is_removed_and_named(self, tmp_path):
        frame = judged()
        found = compare(by_judge(frame), baseline="old")
        assert found.pairs[0].reading == "inconclusive"
        assert (
            found.judge.pairs
            == compare(
                read_results(frame.assign(score=frame["judge"]).drop(columns="judge")), baseline="old"
            ).pairs
        )
        assert found.judge.pairs[0].reading == "better"
        assert found.judge.low < 0.3 * 0.45 < found.judge.high
        assert 0.3 < found.judge.labels_saved < 0.7
        memo = memo_of(found, tmp_path)
        assert "The judge flatters new against old" in memo
        assert "random sample of the judged" not in memo

    def test_labels_picked_by_the_judges_verdict_are_warned_of(self):
        frame = judged(labelled=1500)
        disputed = frame.groupby("item")["judge"].transform("nunique") > 1
        frame["score"] = frame["score"].where(disputed | (frame["item"] < 100))
        assert "do not look like a random sample" in compare(by_judge(frame)).decision.text

    def test_a_judge_on_another_scale_has_no_bias(self):
        frame = judged()
        found = compare(by_judge(frame.assign(judge=1 + 9 * frame["judge"])))
        assert found.pairs[0].gap == pytest.approx(compare(by_judge(frame)).pairs[0].gap)
        assert found.judge.bias is None


def test_one_stratum_one_prompt_or_a_useless_judge_gives_the_plain_answer():
    frame = tickets().drop(columns="topic")
    plain = compare(read_results(frame))
    more = pd.concat([frame, frame.assign(item=frame["item"] + 1000, score=np.nan)])
    for results in (
        by_topic(frame.assign(topic="all")),
        by_prompt(frame.assign(template="p")),
        by_judge(more.assign(judge=1)),
    ):
        found = compare(results)
        assert (found.pairs, found.models) == (plain.pairs, plain.models)


@pytest.mark.parametrize(
    "results", [lambda: by_topic(tickets()), lambda: by_prompt(prompted()), lambda: by_judge(judged())]
)
def test_every_design_mirrors_pickles_and_saves(results, tmp_path):
    found, lower = (compare(results(), baseline="old", lower_is_better=way) for way in (False, True))
    assert vars(lower.pairs[0]) | {"reading": ""} == pytest.approx(vars(found.pairs[0]) | {"reading": ""})
    copy = pickle.loads(pickle.dumps(found))
    assert json.loads(json.dumps(copy.to_dict(), allow_nan=False)) == found.to_dict()
    copy.save(tmp_path / "all.csv")
    assert str(copy) == str(found)


@pytest.mark.parametrize(
    ("planned", "option"),
    [
        ({"strata": WEIGHTS}, "stratum_column"),
        ({"prompts": 4, "prompt_sd": 0.01}, "prompt_column"),
        ({"judged": 5000, "judge_correlation": 0.6}, "judge_column"),
    ],
)
def test_a_plans_design_must_be_in_the_results(planned, option):
    with pytest.raises(InputError, match=option):
        compare(read_results(tickets().drop(columns="topic")), planner.items_needed(gap=0.1, **planned))


def test_what_is_not_supported_is_refused_by_name():
    votes = read_results(pd.DataFrame({"model_a": "a", "model_b": "b", "winner": ["model_a", "model_b"] * 5}))
    batches, plain = planner.items_needed(gap=0.1, looks=3), read_results(tickets().drop(columns="topic"))
    both = read_results(
        prompted().assign(topic=lambda rows: rows["item"] % 2),
        prompt_column="template",
        stratum_column="topic",
    )
    for words, call in {
        "stratum_column and prompt_column": lambda: compare(both),
        "looks is not supported with stratum_column": lambda: planner.next_batch(
            by_topic(tickets()), batches
        ),
        "prompt_column is not supported with paired=False": lambda: compare(
            by_prompt(prompted()), paired=False
        ),
        "'permutation' is not supported with judge_column": lambda: compare(
            by_judge(judged()), test="permutation"
        ),
        "'permutation' is not supported with margin": lambda: compare(
            plain, test="permutation", goal="equivalence", margin=0.1
        ),
        "weights needs each item's stratum": lambda: compare(plain, weights=WEIGHTS),
        "not supported by gate": lambda: gate(votes, "a", 0.1),
        "not supported by next_batch": lambda: planner.next_batch(votes, batches),
    }.items():
        with pytest.raises(InputError, match=words):
            call()


def test_a_permutation_test_of_plain_items_is_the_exact_sign_test():
    results = read_results(tickets(sizes=(30, 10, 20)).drop(columns="topic"))
    (swapped,), (exact,) = (compare(results, test=test).pairs for test in ("permutation", "exact"))
    assert (swapped.test, swapped.p_value) == ("permutation", pytest.approx(exact.p_value))


def test_other_measures_reach_compare_and_gate():
    rng = np.random.default_rng(0)
    truth = 1 * (rng.random(400) < 0.3)
    said = {name: truth ^ (rng.random(400) < slips) for name, slips in (("old", 0.25), ("new", 0.1))}
    results = read_results(pd.DataFrame({"item": range(400), "label": truth, **said}), truth_column="label")
    f1 = {name: 2 * (own & truth).sum() / (own + truth).sum() for name, own in said.items()}
    found = compare(results, measure="f1")
    assert {each.name: each.mean for each in found.models} == pytest.approx(f1)
    assert (found.to_dict()["measure"], found.resolution.dead_items) == ("f1", ())
    passed = gate(results, "old", 0.02, measure="f1")
    assert (passed.outcome, len(passed.broke)) == (
        "pass",
        ((said["old"] == truth) & (said["new"] != truth)).sum(),
    )


@pytest.mark.parametrize("graded", [False, True])
def test_all_pairs_at_once_match_one_at_a_time(graded):
    rng = np.random.default_rng(0)
    scores, cluster = rng.integers(0, 4, (3, 90)) / 3 + 1000 * graded, np.sort(rng.integers(0, 25, 90))
    first, last = (System("", np.arange(90), cluster, np.ones(90), scores[row], None) for row in (0, 2))
    found, alone = (
        apart(gaps_of_all(scores, cluster, graded).means)[1],
        jackknife(differences_of(first, last), graded),
    )
    assert [*found[:4], *(found.spread or ())] == pytest.approx(
        [*map(float, alone[:4]), *(alone.spread or ())]
    )


def three_on_tickets():
    """`new` wins overall. In legal it passes 50 of 100, `old` 62 and `other` 85."""
    place, topic = np.arange(700), np.repeat(["legal", "billing"], [100, 600])
    passes = {"old": (62, 70), "new": (50, 90), "other": (85, 55)}
    scores = {
        name: 1.0 * (place * step % 100 < np.where(topic == "legal", *rates))
        for step, (name, rates) in zip((7, 1, 13), passes.items(), strict=True)
    }
    return long(scores, topic=topic)


def test_missing_scores_that_hide_a_lost_stratum_reach_the_headline():
    frame = three_on_tickets()
    timed_out = (frame["model"] == "new") & (frame["topic"] == "legal") & (frame["score"] == 0)
    found = compare(by_topic(frame.assign(score=frame["score"].mask(timed_out))))
    assert found.decision.choice == "new"
    assert "new is missing 50% of its scores in 'legal'" in found.decision.text
    assert "clearly worse than other in 'legal', by 35 points" in found.decision.text
    assert "100.0% (1) on 50 of 100" in str(found)
    one = frame["score"].mask(timed_out & (frame["item"] == 99))
    assert "is missing" not in compare(by_topic(frame.assign(score=one))).decision.text


@pytest.mark.parametrize("keywords", [{}, {"comparisons": "vs-baseline"}, {"sides": 1}])
def test_the_pair_that_a_warning_names_is_shown(keywords, tmp_path):
    found = compare(by_topic(three_on_tickets()), baseline="old", **keywords)
    assert "clearly worse than other in 'legal'" in found.decision.text
    text = " ".join(str(found).split())
    assert "legal -35.0" in text.split("Gap by stratum: new minus other")[1]
    assert "by itself: new minus other" in memo_of(found, tmp_path)


def test_tiers_that_seem_to_contradict_a_reading_are_explained():
    frame = three_on_tickets()
    old = (frame["model"] == "old") & (frame["topic"] == "legal")
    frame.loc[old, "score"] = 1.0 * (frame["item"] >= 35)
    frame.loc[old.shift(1400, fill_value=False), "score"] = 1.0 * (frame["item"] < 74)
    found = compare(by_topic(frame))
    assert [(each.name, each.tier) for each in found.strata[0].models][1:] == [("old", 1), ("new", 2)]
    assert "In 'legal' the tiers seem to say otherwise" in " ".join(str(found).split())


def test_swapped_columns_of_people_and_judge_are_refused():
    with pytest.raises(InputError, match=r"3,000 against 600.*probably swapped"):
        compare(read_results(judged(), score_column="judge", judge_column="score"))


def test_labels_on_different_items_are_counted_for_the_pair():
    frame = judged(labelled=1500)
    first = np.where(frame["model"] == "new", 80, 0)
    frame["score"] = frame["score"].where(frame["item"].between(first, first + 99))
    text = " ".join(str(compare(by_judge(frame))).split())
    assert "Only 20 items are labelled for both" in text
    people, judge = frame.dropna().query("model == 'new'")[["score", "judge"]].mean()
    assert f"new {people:.1%} {judge:.1%} {100 * (judge - people):+.1f}" in text
    assert "labelled for both" not in str(compare(by_judge(judged())))
