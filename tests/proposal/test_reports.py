"""Reports, read back."""

import shlex
import subprocess
import sys
import zipfile
from urllib.parse import unquote

import docx
import pytest

import planner
from planner._proposal.reports import REPORT_FORMATS, render_report

SECTIONS = [
    "We ask to label",
    "The main risk",
    "Recommendation",
    "Methods",
    "Assumptions",
    "Sensitivity",
    "How to analyse the results",
    "What no sample size fixes",
    "Contamination",
    "planner compare FILE... --from plan.toml",
    "Reproduce this plan",
]
TITLE = "=1+1 <img src=x onerror=alert(1)> a|b 50%_& $x$ ``` 日本語"
PNG = b"\x89PNG"


@pytest.fixture(scope="module")
def plan():
    return planner.items_needed(gap=0.05, accuracy=0.75, cluster_size=5, cost_per_item=4, title=TITLE)


@pytest.fixture
def reported(tmp_path, read_back):
    def write_and_read(answer, name="report.html"):
        planner.report(answer, tmp_path / name)
        return read_back(tmp_path / name)

    return write_and_read


def images(shown):
    return [attributes for tag, attributes in shown.elements if tag == "img"]


@pytest.mark.parametrize("suffix", REPORT_FORMATS)
def test_a_report_has_every_part(plan, suffix, reported):
    shown = reported(plan, f"report{suffix}")
    places = [shown.text.index(words) for words in (TITLE, *SECTIONS)]
    assert places == sorted(places)
    assert f"You need {plan.items:,} items" in shown.text
    assert f"${plan.cost:,.0f}" in shown.text
    assert ["Baseline accuracy", "75%", "given"] in shown.rows
    assert ["ICC of the differences", "0.231", "assumed"] in shown.rows
    cell = planner.items_needed(gap=0.1, accuracy=0.75, cluster_size=5, discordance=0.3)
    assert any(row[0] == "10" and f"{cell.items:,}" in row for row in shown.rows)


@pytest.mark.parametrize(
    ("ask", "inputs", "words"),
    [
        (planner.power, {"items": 40, "gap": -0.05}, "falls short of the target"),
        (planner.runs_needed, {"items": 50, "gap": 0.5, "sd_diff": 1.5, "run_sd": 0.8}, "graded score"),
        (planner.clusters_needed, {"gap": 0.1, "cluster_size": 4, "paired": False}, "items of its own"),
        (planner.detectable_gap, {"items": 300, "goal": "best", "models": 5}, "no significance test"),
        (planner.items_needed, {"goal": "non-inferiority", "margin": 0.05}, "non-inferiority with Tango's"),
        (planner.items_needed, {"goal": "equivalence", "margin": 0.05, "runs": 2}, "margin at 5 points"),
        (planner.items_needed, {"goal": "non-inferiority", "margin": 0.1, "accuracy": 1}, "accuracy of 100%"),
        (planner.items_needed, {"gap": 0.1, "grader_error": 0.05}, "a grader error of 5%"),
        (planner.cheapest, {"gap": 0.1, "flip_rate": 0.09, "cost_per_item": 4}, "what each mix buys"),
        (planner.cheapest, {"gap": 0.1, "budget": 500, "cost_per_item": 4}, "Power within the budget"),
        (planner.interval, {"items": 198, "accuracy": 0.8}, "Wilson's interval at 95% confidence"),
        (
            planner.items_for_precision,
            {"half_width": 0.2, "sd": 2, "cluster_size": 3},
            "widened for clusters",
        ),
    ],
)
def test_every_question_and_goal_has_a_report(ask, inputs, words, reported):
    answer = ask(**inputs)
    shown = reported(answer)
    assert str(answer).splitlines()[0] in shown.text
    assert words in shown.text
    assert "The plan's own cell" in shown.text


def test_a_pilots_values_are_marked_measured(pilot, reported):
    plan = planner.items_needed(gap=0.1, pilot=pilot)
    shown = reported(plan)
    value = f"{100 * plan.discordance:.3g}% (measured as {100 * pilot.discordance:.3g}%)"
    assert ["Discordance", value, "measured"] in shown.rows
    assert "new against old" in shown.text
    assert "The plan's own cell: gap 10 points, assurance 80%" in shown.text


def test_the_command_in_a_report_gives_its_answer(plan, reported):
    _, *words = shlex.split(reported(plan, "report.md").text.strip().splitlines()[-1])
    command = [sys.executable, "-X", "utf8", "-c", "from planner._cli import main; main()", *words]
    run = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert f"You need {plan.items:,} items" in run.stdout, run.stderr


def test_html_needs_no_other_file(plan, reported):
    shown = reported(plan)
    (chart,) = images(shown)
    assert chart["src"].startswith("data:image/png;base64,")
    assert chart["alt"] == "Power by items"
    assert not {"script", "link"} & {tag for tag, _ in shown.elements}


def test_word_has_the_chart_and_no_borrowed_metadata(plan, tmp_path):
    planner.report(plan, path := tmp_path / "report.docx")
    document = docx.Document(path)
    assert len(document.inline_shapes) == 1
    assert (document.core_properties.author, document.core_properties.title) == ("eval-planner", TITLE)
    with zipfile.ZipFile(path) as archive:
        assert not any("thumbnail" in name for name in archive.namelist())


def test_markdown_replaces_its_own_chart_and_no_other_file(plan, tmp_path, reported):
    theirs = tmp_path / "my (1) plan-chart.png"
    theirs.write_bytes(PNG + b"a holiday")
    for _ in range(2):
        (chart,) = images(reported(plan, "my (1) plan.md"))
    assert theirs.read_bytes() == PNG + b"a holiday"
    assert (tmp_path / unquote(chart["src"])).read_bytes().startswith(PNG)
    assert len(list(tmp_path.iterdir())) == 3


def test_markdown_for_a_download_embeds_its_chart(plan, tmp_path, read_back):
    (path := tmp_path / "report.md").write_bytes(render_report(plan, ".md"))
    (chart,) = images(read_back(path))
    assert chart["src"].startswith("data:image/png;base64,")


def test_bad_input_is_explained_and_writes_nothing(plan, tmp_path):
    with pytest.raises(planner.InputError, match=r"\.docx.*\.md.*\.html"):
        planner.report(plan, tmp_path / "report.xlsx")
    with pytest.raises(planner.InputError, match=r"load\(path\)"):
        planner.report("plan.toml", tmp_path / "report.md")
    with pytest.raises(planner.InputError, match="Create its folder"):
        planner.report(plan, tmp_path / "missing" / "report.md")
    assert not list(tmp_path.iterdir())


def test_a_cluster_size_that_the_search_chose_is_not_marked_measured(pilot, reported):
    plan = planner.cheapest(gap=0.1, pilot=pilot, max_cluster_size=4, cost_per_item=1, cost_per_cluster=20)
    measured = [row[0] for row in reported(plan).rows if row[-1] == "measured"]
    assert "ICC of the differences" in measured
    assert "Items per cluster" not in measured
