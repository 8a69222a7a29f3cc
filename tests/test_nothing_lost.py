"""No output replaces an input, and a command that cannot finish says why with its own status."""

import json
import os
import subprocess
import sys

import pytest

import planner
from planner import InputError
from planner._analysis.example import EXAMPLE_PILOT
from planner._cli import questions

PLANS = {
    "clusters": lambda: planner.power(items=200, gap=0.1, cluster_size=5, runs=2, title="Ours"),
    "nothing assumed": lambda: planner.power(items=200, gap=0.1, accuracy=0.7, discordance=0.25),
    "pilot": lambda: planner.items_needed(
        gap=0.05, pilot=planner.estimate(planner.read_results(EXAMPLE_PILOT))
    ),
    "interval": lambda: planner.interval(items=200, accuracy=0.8, cluster_size=4),
}


@pytest.mark.parametrize(
    "content", [b"model,item,score\na,1,1\n", b'[project]\nname = "x"\n', b"PK\x03\x04\0"]
)
def test_a_plan_replaces_only_a_plan(run, tmp_path, content):
    (tmp_path / "kept.toml").write_bytes(content)
    status, _, errors = run("items", "--gap", "5%", "--save", "kept.toml")
    assert (status, "not a plan file" in errors) == (2, True)
    with pytest.raises(InputError, match="not a plan file"):
        planner.items_needed(gap=0.05).save(tmp_path / "kept.toml")
    assert (tmp_path / "kept.toml").read_bytes() == content


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", ["", 'format_version = 1\nquestion = "items"\n[given]\ngap = 5%'])
def test_a_plan_replaces_a_damaged_plan_or_an_empty_file(tmp_path, encoding, text):
    (tmp_path / "plan.toml").write_bytes(text.encode(encoding) if text else b"")
    planner.items_needed(gap=0.1).save(tmp_path / "plan.toml")
    assert planner.load(tmp_path / "plan.toml").gap == 0.1


def test_a_plan_file_is_updated_in_place_but_no_document_replaces_it(run, tmp_path):
    assert run("items", "--gap", "5%", "--save", "plan.toml")[0] == 0
    assert run("items", "--from", "plan.toml", "--gap", "10%", "--save", "plan.toml")[0] == 0
    (tmp_path / "plan.md").symlink_to("plan.toml")
    for words in (("report", "plan.toml"), ("table", "items", "--from", "plan.toml")):
        status, _, errors = run(*words, "-o", "plan.md")
        assert (status, "input files" in errors) == (2, True)
    assert planner.load(tmp_path / "plan.toml").gap == 0.1


@pytest.mark.parametrize("name", PLANS)
def test_a_plan_file_cut_anywhere_is_the_same_plan_or_says_so(name, tmp_path):
    plan, path = PLANS[name](), tmp_path / "plan.toml"
    plan.save(path)
    content = path.read_bytes()
    for length in range(len(content)):
        path.write_bytes(content[:length])
        try:
            opened = planner.load(path)
        except InputError:
            continue
        assert opened == plan or any("cut short" in note for note in opened.notes), content[:length]


def test_a_plan_file_may_be_edited_or_lose_its_result(tmp_path):
    plan, path = PLANS["clusters"](), tmp_path / "plan.toml"
    plan.save(path)
    text = path.read_text()
    path.write_text(text.partition("[result]")[0])
    assert planner.load(path) == plan
    path.write_text(text.replace("cluster_size = 5.0\n", ""))
    assert planner.load(path).clusters == 200
    path.write_text(text.partition("cluster_size")[0])
    with pytest.raises(InputError, match="cut short"):
        planner.load(path)


def shell(line):
    done = subprocess.run(f'"{sys.executable}" -m planner {line}', shell=True, capture_output=True, text=True)
    return done.returncode, done.stderr


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("items --gap 5% >/dev/full", "No space left"),
        ("--help >/dev/full", "No space left"),
        ("items --gap 5% --json >&-", "closed"),
        ("items --gap 500% 2>/dev/full", ""),
    ],
)
def test_output_that_cannot_be_written(line, words):
    status, errors = shell(line)
    assert (status, words in errors, "Traceback" in errors, errors.count("\n")) == (
        2,
        True,
        False,
        bool(words),
    )


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX pipes")
def test_a_reader_that_has_left_ends_the_command_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "planner", "items", "--gap", "5%"]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize(
    ("failure", "status", "words"),
    [
        (MemoryError, 2, "Out of memory"),
        (KeyboardInterrupt, 130, "Stopped"),
        (ZeroDivisionError, 70, "defect"),
    ],
)
def test_only_out_of_reach_exits_with_1(run, monkeypatch, failure, status, words):
    def fail(*_):
        raise failure

    monkeypatch.setattr(questions, "ask", fail)
    ended, _, errors = run("items", "--gap", "5%")
    assert (ended, words in errors) == (status, True)


@pytest.fixture
def logs(tmp_path):
    (folder := tmp_path / "logs").mkdir()
    for name, scores in (("old", "1010011"), ("new", "1110010")):
        rows = "".join(f"q{item},{score}\n" for item, score in enumerate(scores * 3))
        (folder / f"{name}.csv").write_text(f"item,score\n{rows}")
    (folder / "owners.csv").write_text("team,contact\nsearch,by mail\n")
    (tmp_path / "soft.csv").symlink_to(folder / "old.csv")
    (tmp_path / "hard.csv").hardlink_to(folder / "old.csv")
    (tmp_path / "linked").symlink_to(folder)
    return folder


@pytest.mark.parametrize(
    "target",
    ["logs/old.csv", "logs/../logs/new.csv", "linked/old.csv", "soft.csv", "hard.csv", "logs/owners.csv"],
)
@pytest.mark.parametrize(
    "words", ["compare logs -o", "compare linked -o", "pilot logs --gap 5% --save", "backtest logs -o"]
)
def test_no_command_writes_over_an_input(run, logs, words, target):
    before = {path: path.read_bytes() for path in logs.iterdir()}
    status, _, errors = run(*words.split(), target)
    assert (status, "input files" in errors) == (2, True)
    assert {path: path.read_bytes() for path in logs.iterdir()} == before


def test_nor_does_python(logs):
    results = planner.read_results(logs)
    for document in (planner.compare(results), planner.table("items", pilot=planner.estimate(results))):
        with pytest.raises(InputError, match="input files"):
            document.save(logs.parent / "soft.csv")
    assert (logs / "old.csv").read_text().startswith("item,score")


@pytest.mark.parametrize("name", ["summary.csv", "summary.xlsx"])
def test_a_summary_beside_the_results_is_replaced_and_never_read(run, logs, name):
    before = json.loads(run("compare", "logs", "--json")[1])
    for _ in range(2):
        assert run("compare", "logs", "-o", logs / name)[0] == 0
    assert json.loads(run("compare", "logs", "--json")[1])["pairs"] == before["pairs"]
