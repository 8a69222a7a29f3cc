"""A comparison's memo, and how a proposal opens."""

import docx
import numpy as np
import pandas as pd
import pytest

import planner

NAMES = ("a $1 <b>old</b> $2", "日本語 | new_*", "third")
SECTIONS = ("Recommendation", "Results", "What was planned, and what was run", "Caveats", "Methods")


@pytest.mark.parametrize("suffix", [".md", ".html", ".docx"])
def test_a_memo_has_every_part_and_names_stay_text(simulated_results, suffix, tmp_path, read_back):
    plan = planner.power(items=90, cluster_size=3, runs=2, gap=0.2, models=3, title="Bake-off")
    comparison = planner.compare(
        simulated_results(*NAMES), plan, costs=dict(zip(NAMES, (3, 2, 1), strict=True))
    )
    planner.report(comparison, tmp_path / f"memo{suffix}")
    shown = read_back(tmp_path / f"memo{suffix}")
    places = [
        shown.text.index(words)
        for words in ("Bake-off", SECTIONS[0], comparison.decision.text, *SECTIONS[1:])
    ]
    assert places == sorted(places)
    assert ["Clusters", "30", "30"] in shown.rows
    assert all(words in shown.text for words in ("Each dot is a gap", "Score by cost", "Holm's method"))
    assert "b" not in {tag for tag, _ in shown.elements}
    assert {row[0] for row in shown.rows} >= set(NAMES)


def test_a_notebook_shows_the_picture(simulated_results):
    assert planner.compare(simulated_results("old", "new"))._repr_html_().count("<img") == 1


def test_a_proposal_opens_with_the_request(tmp_path, read_back):
    systems = {"accuracy": 0.75, "discordance": 0.2, "items": 180, "runs": 2, "flip_rate": 0.05}
    plan = planner.power(**systems, gap=0.1, cost_per_item=4, cost_per_run=0.05)
    planner.report(plan, tmp_path / "proposal.html")
    text = read_back(tmp_path / "proposal.html").text
    opening = text[text.index("Request") : text.index("Recommendation")]
    no_worse = planner.power(**systems, goal="non-inferiority", margin=0.05).power
    for words in (
        "label 180 items",
        "$756: $720 for 180 items",
        "$36 for 720 runs",
        f"{no_worse:.0%} to show",
        "main risk",
    ):
        assert words in opening
    assert (text.count("paired t test"), text.count("Discordance is the share")) == (1, 1)
    assert "Discordance is the share" in opening
    assert text.index("planner ", text.index("What no sample size fixes")) > text.index("Commands")


def test_a_memo_of_many_systems_is_brief_and_its_gaps_are_the_leaders(tmp_path, read_back):
    names = [f"a-system-with-a-very-long-name-{place}" for place in range(20)]
    means = np.arange(20) * 7 % 20 / 10
    scores = means[:, None] + np.random.default_rng(0).normal(size=(20, 50))
    frame = pd.DataFrame({"model": np.repeat(names, 50), "item": [*range(50)] * 20, "score": scores.ravel()})
    comparison = planner.compare(planner.read_results(frame))
    planner.report(comparison, tmp_path / "memo.docx")
    best, *others = comparison.models
    assert f"{best.name} against the others" in read_back(tmp_path / "memo.docx").text
    listed, gaps = docx.Document(tmp_path / "memo.docx").tables
    assert len(listed.rows) == 1 + 12
    assert [row.cells[0].text for row in gaps.rows[1:]] == [each.name for each in others[:4]]
    leads = [float(row.cells[1].text) for row in gaps.rows[1:]]
    assert leads == pytest.approx([best.mean - each.mean for each in others[:4]], rel=0.01)
    assert gaps.columns[0].width.inches > 2
