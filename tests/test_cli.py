import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from worlds import table_of

import planner
from planner._cli import _HOMES
from planner._planning.plan import verdict_of
from planner._planning.reproduce import command
from planner._wording.names import FLAGS


def data(run, line):
    status, output, errors = run(*shlex.split(line), "--json")
    assert status == 0, errors
    return json.loads(output)


@pytest.mark.parametrize(
    "plan",
    [
        planner.power(items=200, gap=-0.07, accuracy=0.75, paired=False, title="it's 50%_&"),
        planner.items_needed(gap=0.01, cluster_size=4.5, icc=1),
        planner.runs_needed(items=50, gap=0.7, sd_diff=2),
        planner.clusters_needed(goal="equivalence", margin=0.05, items=2000, sides=1),
        planner.detectable_gap(items=198, accuracy=0.8, alpha=1e-5),
        planner.cheapest(gap=0.1, flip_rate=0.09, cost_per_item=4, cost_per_run=0.02, runs=1),
        planner.items_for_precision(half_width=0.03),
    ],
    ids=lambda plan: plan.question,
)
def test_the_shell_and_python_agree(run, plan):
    line = command(plan).removeprefix("planner ")
    assert data(run, line) == plan.to_dict()
    assert run(*shlex.split(line)) == (0, f"{verdict_of(plan).text(FLAGS)}\n", "")


@pytest.mark.parametrize("typed", ["10%", "10pt", "0.10", "10", ".1", "'10 points'", "1e-1"])
def test_ways_to_type_a_share(run, typed):
    found = data(run, f"power --items 1,200 --gap {typed} --icc 0.3 --alpha 0.05")
    assert (found["items"], found["gap"]) == (1200, 0.1)


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("power --items 200 --gap 1", 2, "--gap 1% or --gap 100%"),
        ("power --items 200 --accuracy 40 --gap 0.5", 2, "--gap 0.5% or --gap 50%"),
        ("power --items 200 --gap 0,1", 2, "point for decimals"),
        ("power --items 200 --gap 5pt --sd-diff 2", 2, "--gap 5 or --gap 0.05"),
        ("items --gap 5 --sd-diff 20%", 2, "--gap 5%"),
        ("items --gap 5% --items 200", 2, "ask planner power"),
        ("power --items 20% --gap 5%", 2, "no unit"),
        ("power --items nan --gap 5%", 2, "not a number"),
        ("power --items 1e999 --gap 5%", 2, "10,000,000"),
        ("power --items 200 --gap 5% --gap 6%", 2, "twice"),
        ("power --items 200 --gap 5% --seed 1", 2, "--simulate"),
        ("power --items 200 --gpa 5%", 2, "--gap"),
        ("power --gap 5%", 2, "items is missing"),
        ("power --items 200 --gap 5% --save absent/plan.toml", 2, "folder"),
        ("gap --items 30 --accuracy 90%", 1, "perfect candidate"),
        ("table items --rows gap", 2, "gap=2%,5%,10%"),
        ("table power --gap 5% --rows items=500,1,000", 2, "write 1000"),
        ("table items --rows gap=5% --columns gap=6%", 2, "both"),
        ("table items -o sizes.pdf", 2, ".docx"),
        ("report absent.toml -o report.md", 2, "Cannot read"),
        ("pilot", 2, "--example"),
        ("compare absent.csv", 2, "absent.csv"),
    ],
)
def test_errors_go_to_standard_error(run, line, status, words):
    code, output, errors = run(*shlex.split(line))
    assert (code, output) == (status, "")
    assert words in errors


def test_a_no_is_an_answer(run):
    status, output, _ = run("power", "--items", 50, "--gap", "2%")
    assert (status, output[:3]) == (0, "No:")


def test_flags_override_a_plan_file(run):
    saved = data(run, "power --items 200 --clusters 40 --gap 10% --save plan.toml")
    assert data(run, "power --from plan.toml") == saved
    changed = data(run, "power --from plan.toml --gap 5% --cluster-size 2")
    assert changed["power"] == planner.power(items=200, cluster_size=2, gap=0.05).power
    assert "derived anew" in changed["notes"][-1]
    assert data(run, "gap --from plan.toml")["gap"] == planner.detectable_gap(items=200, clusters=40).gap


def test_tables_and_reports(run):
    status, output, _ = run("table", "items", "--rows", "gap=2%,10%", "--columns", "discordance=10%,20%")
    assert (status, "152" in output) == (0, True)
    run("items", "--gap", "10%", "--discordance", "20%", "--save", "plan.toml")
    assert "152" in run("table", "items", "--from", "plan.toml", "--rows", "gap=5%,10%")[1]
    assert "152" in run("table", "items", "--from", "plan.toml")[1]
    assert run("report", "plan.toml", "-o", "report.html")[0] == 0
    assert "152 items" in Path("report.html").read_text()


def test_from_a_pilot_to_the_analysis(run):
    table_of(70, 12, 2, 16).to_csv("run.csv", index=False)
    assert data(run, "pilot run.csv")["discordance"] == 0.14
    plan = data(run, "pilot run.csv --gap 5% --test exact --save plan.toml --simulate --trials 2000")
    assert (plan["question"], plan["pilot"]["discordance"]) == ("items", 0.14)
    assert plan["simulation"]["power"] == pytest.approx(plan["power"], abs=0.03)
    assert data(run, "pilot run.csv --items 500")["question"] == "gap"
    found = data(run, "compare run.csv --from plan.toml")
    assert found["pairs"][0]["p_value"] == pytest.approx(0.012939, abs=1e-6)
    assert found["models"][0].keys() >= {"name", "items", "runs", "mean", "low", "high", "tier"}
    assert "never changed" in run("compare", "run.csv", "-o", "run.csv")[2]


def test_users_text_cannot_drive_the_terminal(run):
    assert "\\x1b[2J[red]" in run("power", "--items", 200, "--gap", "10%", "--title", "\x1b[2J[red]")[1]


@pytest.mark.parametrize("name", list(_HOMES))
def test_help_shows_examples(run, name):
    status, output, _ = run(name, "--help")
    assert (status, f"  planner {name}" in output) == (0, True)


def test_version(run):
    assert run("--version")[:2] == (0, f"eval-planner {planner.__version__}\n")


def test_a_question_loads_nothing_heavy():
    script = (
        "import atexit, sys; from planner._cli import main; "
        "atexit.register(lambda: print(*sys.modules, file=sys.stderr)); main()"
    )
    done = subprocess.run(
        [sys.executable, "-c", script, "power", "--items", "200", "--gap", "10%"],
        capture_output=True,
        text=True,
        check=True,
    )
    heavy = {"pandas", "panel", "statsmodels", "matplotlib", "scipy.stats", "scipy.optimize", "rich"}
    assert "scipy.special" in done.stderr.split()
    assert not heavy & set(done.stderr.split())


def test_a_gap_to_detect_does_not_become_a_gap_to_expect(run):
    run("items", "--gap", "5%", "--save", "plan.toml")
    changed = data(run, "items --from plan.toml --goal non-inferiority --margin 3%")
    assert (changed["gap"], changed["notes"][0].endswith(": gap.")) == (0, True)
