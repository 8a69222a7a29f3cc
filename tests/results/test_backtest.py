import json

import numpy as np
import pytest
from worlds import World, frame_of

import planner
from planner._analysis.pairing import systems_of
from planner._backtest.population import RealPair


@pytest.fixture
def folder(tmp_path):
    rng, folder = np.random.default_rng(0), tmp_path / "simulated"
    folder.mkdir()
    frame_of(World(lead=0.7, cluster_sd=0.6).draw(rng, 150, 3, 4)).to_csv(
        folder / "pass_fail.csv", index=False
    )
    frame_of(World(lead=0.5, cluster_sd=0.6, graded=True).draw(rng, 150, 3, 2)).to_csv(
        folder / "graded.csv", index=False
    )
    (folder / "broken.csv").write_text("")
    return folder


def test_a_populations_inputs_are_those_of_its_draws():
    rng = np.random.default_rng(1)
    scores = World(cluster_sd=0.7).draw(rng, 40, 4, 5)
    scores[:, np.arange(4) > rng.integers(0, 4, (40, 1))] = np.nan
    results = planner.read_results(frame_of(scores))
    pair = RealPair(*systems_of(results, "ab"), graded=False)
    first, second = pair._draw(np.array([2]), 1, 500_000, rng).T
    inputs = pair.inputs()
    assert (first.mean(), (first**2).mean()) == pytest.approx(
        (inputs["gap"], inputs["discordance"]), abs=0.002
    )
    assert np.corrcoef(first, second)[0, 1] == pytest.approx(inputs["icc"], abs=0.006)


def test_the_command(run, folder):
    status, output, _ = run(
        "backtest", folder, "--cases", 8, "--trials", 3000, "--json", "--plot", "plot.png", "-o", "table.md"
    )
    found = json.loads(output)
    main = [case for case in found["cases"] if case["group"] == "Pass/fail, with runs or clusters"]
    assert (status, len(main)) == (0, 8)
    assert all(case["planned"] == pytest.approx(case["observed"], abs=0.04) for case in main)
    assert {"Graded scores", "Unequal clusters"} <= {group["group"] for group in found["groups"]}
    assert any("broken.csv" in note for note in found["notes"])
    assert (folder.parent / "plot.png").read_bytes().startswith(b"\x89PNG")


def test_an_empty_folder(run, tmp_path):
    status, _, errors = run("backtest", tmp_path)
    assert (status, "no results of two systems" in errors) == (2, True)
