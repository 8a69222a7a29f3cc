"""Pilots with strata, prompts and a judge."""

import json
import pickle
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from worlds import World, frame_of, table_of

import planner
from planner._analysis.pilots.judges import _correlation
from planner._backtest.running import backtest
from planner._inputs.stored_pilot import pilot_from_dict, pilot_to_store


def pilot_of(frame, *pair, **columns):
    return planner.estimate(planner.read_results(frame, **columns), *pair)


def table(systems=2, items=60, prompts=4):
    """Simulated, and the same on every machine. The last five items are a stratum of their own."""
    system, item, prompt = np.indices((systems, items, prompts)).reshape(3, -1)

    def noise(place):
        return (place**2 * 41 + place * 313 + 7) % 997 / 997

    own = noise(item + 100 * system + 500) + noise(np.arange(item.size)) + noise(prompt + 9 * system) / 2
    return pd.DataFrame(
        {
            "model": np.array(list("abcdef"))[system],
            "item": item,
            "template": prompt,
            "kind": np.array(["even", "odd", "tiny"])[np.where(item < items - 5, item % 2, 2)],
            "score": 1.0 * (noise(item) + own > 1.7),
        }
    )


def numbers(pilot):
    return {
        name: getattr(pilot, name) for name in ("items", "runs", "accuracy", "discordance", "observed_gap")
    }


def test_each_stratum_is_measured_as_if_alone():
    frame = table(prompts=1).drop(columns="template")
    pilot, plain = pilot_of(frame, stratum_column="kind"), pilot_of(frame)
    assert replace(pilot, strata={}, stratum_items={}, notes=plain.notes) == plain
    assert pilot.stratum_items == {"even": 28, "odd": 27, "tiny": 5}
    assert list(pilot.strata) == ["even", "odd"]
    assert pilot.strata["odd"] == replace(pilot_of(frame[frame.kind == "odd"]), notes=())
    assert "overall estimates for 'tiny'" in str(pilot)
    assert all(f"\n  {name} " in str(pilot) for name in pilot.stratum_items)


def test_a_historys_strata_are_histories_of_the_same_pairs():
    frame = table(4, 200, 1).drop(columns="template")
    pilot = pilot_of(frame.assign(kind="all"), stratum_column="kind")
    assert pilot.is_history
    assert pilot.strata["all"] == replace(pilot, strata={}, stratum_items={}, notes=())


def test_prompt_variances_are_lme4s():
    """lme4: VarCorr(lmer(difference ~ 1 + (1 | item) + (1 | template)))."""
    item, prompt, residual = 0.164595, 0.0126647, 0.234557
    pilot = pilot_of(table(), prompt_column="template")
    assert pilot.prompts == 4
    assert pilot.prompt_sd**2 == pytest.approx(prompt, rel=1e-3)
    assert pilot.prompt_noise == pytest.approx(residual / (item + residual), rel=1e-3)
    assert pilot.intervals["prompt_sd"][1] > 2.5 * pilot.prompt_sd
    assert "very rough" in str(pilot)


@pytest.mark.parametrize("graded", [False, True])
def test_the_other_estimates_are_of_one_run_under_one_prompt(graded):
    world, rng = World(cluster_sd=0.7, graded=graded), np.random.default_rng(0)
    frames = [frame_of(world.draw(rng, 20, 4, 2)).assign(template=prompt) for prompt in range(3)]
    pilot, alone = pilot_of(pd.concat(frames), prompt_column="template"), list(map(pilot_of, frames))
    assert (pilot.items, pilot.runs) == (80, 2)
    for name, power in (
        {"sd_diff": 2, "run_sd": 2}.items() if graded else {"discordance": 1, "flip_rate": 1}.items()
    ):
        assert getattr(pilot, name) ** power == pytest.approx(
            np.mean([getattr(each, name) ** power for each in alone])
        )
    repeated = pilot_of(pd.concat(frames[0].assign(template=each) for each in "xy"), prompt_column="template")
    assert (repeated.prompt_sd, repeated.icc) == pytest.approx((0, alone[0].icc), abs=1e-9)
    assert np.array(repeated.covariance) == pytest.approx(np.array(alone[0].covariance))


def test_one_prompt_gives_the_plain_pilot():
    frame = table(prompts=1)
    pilot = pilot_of(frame, prompt_column="template")
    assert replace(pilot, notes=()) == replace(pilot_of(frame.drop(columns="template")), notes=())
    assert "One prompt cannot tell" in str(pilot)


def test_prompts_with_holes_use_a_full_part_and_say_so():
    frame = table()
    holed = frame[(frame.template < 3) | (frame.item < 5)].drop(index=0)
    pilot = pilot_of(holed, prompt_column="template")
    full = pilot_of(frame[(frame.template < 3) & (frame.item > 0)], prompt_column="template")
    assert (numbers(pilot), pilot.prompt_sd) == (pytest.approx(numbers(full)), pytest.approx(full.prompt_sd))
    assert "3 of 4 prompts, on 59 of 60 items" in str(pilot)


def test_a_history_pools_its_pairs_prompt_variances():
    frame = table(3)
    pairs = [pilot_of(frame, *pair, prompt_column="template") for pair in ("ab", "ac", "bc")]
    close = [each.prompt_sd**2 for each in pairs if abs(each.observed_gap) <= 0.15]
    pilot = pilot_of(frame, prompt_column="template")
    assert (pilot.prompts, pilot.runs, pilot.pairs) == (4, 1, len(close))
    assert pilot.prompt_sd**2 == pytest.approx(np.mean(close))


def judged(tracks_gaps, labelled=150):
    """A judge that follows how hard an item is, and perhaps which system did better."""
    rng = np.random.default_rng(3)
    hardness, own, errors = rng.normal(0, 3, 400), *rng.normal(0, 1, (2, 2, 400))
    frame = frame_of((hardness + own)[..., None, None])
    frame["judge"] = (hardness + tracks_gaps * own + errors).ravel()
    return frame.assign(score=frame.score.where(frame.item < labelled))


def test_the_judge_is_rated_by_its_differences():
    frame = judged(tracks_gaps=True)
    pilot = pilot_of(frame, judge_column="judge", score_column="score")
    gaps = frame.dropna().groupby("item")[["score", "judge"]].diff().dropna()
    assert pilot.judge_correlation == pytest.approx(gaps.corr().iloc[0, 1])
    assert (pilot.items, pilot.judged_items, pilot.sd_diff) == (150, 400, pytest.approx(gaps.score.std()))
    assert "could save up to" in str(pilot)

    useless = judged(tracks_gaps=False)
    assert useless.score.corr(useless.judge) > 0.85
    assert "next to nothing" in str(pilot_of(useless, judge_column="judge", score_column="score"))


@pytest.mark.parametrize("frame", [judged(True, labelled=6), judged(True).assign(judge=0.5)])
def test_a_judge_that_cannot_be_rated_leaves_the_rest(frame):
    pilot = pilot_of(frame, judge_column="judge", score_column="score")
    assert (pilot.judge_correlation, pilot.sd_diff > 0) == (None, True)
    assert "cannot tell how good the judge is" in str(pilot)


@pytest.mark.parametrize(("size", "wrong"), [(1, 0.35), (5, 0.1), (5, 0.8)])
def test_the_judges_interval_covers_with_clusters(size, wrong):
    rng, cluster = np.random.default_rng(0), np.arange(150) // size
    people, other = rng.choice([-1.0, 0, 1], (2, 300, 150 // size), p=[0.1, 0.8, 0.1])
    judge = np.where(rng.random(people.shape) < wrong, other, people)
    found = filter(
        None,
        (_correlation(*each, cluster) for each in zip(people[:, cluster], judge[:, cluster], strict=True)),
    )
    assert np.mean([each.low <= 1 - wrong <= each.high for each in found]) >= 0.93


def with_everything(systems):
    return pilot_of(table(systems), prompt_column="template", stratum_column="kind")


@pytest.mark.parametrize("systems", [2, 3])
def test_a_pilot_survives_json_plan_files_and_pickling(systems):
    pilot = with_everything(systems)
    assert pilot.strata["odd"].prompts == 4
    assert pilot_from_dict(json.loads(json.dumps(pilot.to_dict(), allow_nan=False))) == pilot
    assert pilot_from_dict(pilot_to_store(pilot)) == pickle.loads(pickle.dumps(pilot)) == pilot
    assert "None" not in str(pilot_to_store(pilot))


def test_a_plain_pilot_has_none_of_the_new_keys():
    assert not pilot_of(table_of(70, 12, 2, 16)).to_dict().keys() & {
        "strata",
        "prompts",
        "prompt_sd",
        "measure",
    }


@pytest.mark.parametrize(
    "damage",
    [
        {"prompts": 1},
        {"prompt_sd": -0.1},
        {"prompt_noise": 2},
        {"measure": "recall"},
        {"positive_share": float("nan")},
        {"stratum_items": {"even": 28}},
        {"strata": {"odd": {}}},
        {"strata": ["odd"]},
    ],
)
def test_a_damaged_pilot_is_refused(damage):
    with pytest.raises(planner.InputError, match="damaged"):
        pilot_from_dict(with_everything(2).to_dict() | damage)


def test_what_is_not_supported_is_refused_by_name(tmp_path):
    votes = pd.DataFrame({"model_a": list("abab"), "model_b": list("baba"), "winner": ["model_a", "tie"] * 2})
    votes.to_csv(tmp_path / "arena.csv", index=False)
    with pytest.raises(planner.InputError, match="votes"):
        pilot_of(votes)
    with pytest.raises(planner.InputError, match="votes"):
        backtest(str(tmp_path), 1, 100, 0, {}, {}, None)
    with pytest.raises(planner.InputError, match="prompt_column"):
        backtest(str(tmp_path), 1, 100, 0, {"prompt_column": "template"}, {}, None)
    with pytest.raises(planner.InputError, match="prompt_column and judge_column"):
        pilot_of(
            table().assign(judge=1), prompt_column="template", judge_column="judge", score_column="score"
        )
    with pytest.raises(planner.InputError, match="prompt_column"):
        planner.estimate(planner.read_results(table(), prompt_column="template"), measure="pass@2")


def test_a_judge_and_people_that_were_swapped_are_refused():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(
        {"model": ["a", "b"] * 100, "item": np.arange(200) // 2, "judge": rng.integers(0, 2, 200)}
    )
    frame["human"] = frame["judge"].where(frame["item"] < 30)
    with pytest.raises(planner.InputError, match="probably swapped"):
        planner.estimate(planner.read_results(frame, score_column="judge", judge_column="human"))
