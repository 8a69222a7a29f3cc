"""From dropped files to a pilot. No browser."""

from dataclasses import replace
from pathlib import Path

import pytest
from app_actions import controls_in
from planner.app.state import uploads as stored
from planner.app.state.reading import Request, read, read_added
from planner.app.state.reading_advice import options_named_in
from planner.app.views.reading_form import edited, sections_of
from planner.app.widgets.controls import Edit

import planner

LM_EVAL = Path(__file__).parents[1] / "reading" / "fixtures" / "lm_eval"


def quietly(fraction, words):
    pass


def simulated(path, *systems, ids=tuple(f"q{n}" for n in range(40))):
    rows = [
        f"{system},{item},{int(n % (3 + place) > 0)},t{n // 4}"
        for place, system in enumerate(systems)
        for n, item in enumerate(ids)
    ]
    path.write_text("\n".join(["model,item,score,ticket", *rows]))
    return path


def reading_of(*paths, edits=()):
    reading = read(Request(paths), None, quietly)
    for name, text in edits:
        reading = read(edited(reading, reading.request, Edit(name, text)), reading, quietly)
    return reading


def controls(reading):
    return controls_in(sections_of(reading, reading.request))


@pytest.fixture
def uploads():
    yield (folder := stored.Uploads())
    folder.clear()


def test_files_keep_their_folders_and_their_bytes(uploads):
    assert not uploads.add("/run/a/scores.csv", b"\xff\r\n")
    assert not uploads.add("run/b/scores.csv", b"1")
    assert not uploads.add("..\\..\\loose.csv", b"1")
    assert uploads.add("loose.csv", b"2")
    assert uploads.entries == {"run": 2, "loose.csv": 0}
    folder, loose = uploads.paths
    assert ((folder / "a" / "scores.csv").read_bytes(), loose.parent) == (b"\xff\r\n", folder.parent)
    uploads.clear()
    assert not folder.parent.exists()


def test_the_limit_holds_over_all_the_steps(uploads, monkeypatch):
    monkeypatch.setattr(stored, "MAX_UPLOAD_BYTES", 10)
    uploads.add("a.csv", b"123456")
    with pytest.raises(planner.InputError, match=r"b\.csv was left out"):
        uploads.add("b.csv", b"123456")
    assert list(uploads.entries) == ["a.csv"]


@pytest.mark.parametrize("systems", [("candidate", "baseline"), ("a", "b", "c")])
def test_until_a_pair_is_chosen_the_pilot_is_the_commands(tmp_path, systems):
    path = simulated(tmp_path / "run.csv", *systems)
    expected = planner.estimate(planner.read_results(path))
    assert replace(reading_of(path).pilot, notes=expected.notes) == expected


def test_the_chosen_pair_outlasts_a_change_of_option(tmp_path):
    path = simulated(tmp_path / "run.csv", "a", "b", "c")
    pilot = reading_of(
        path, edits=[("baseline", "c"), ("candidate", "a"), ("cluster_column", "ticket")]
    ).pilot
    assert (pilot.baseline, pilot.candidate, pilot.clusters) == ("c", "a", 10)
    swapped = reading_of(simulated(path, "a", "b"), edits=[("baseline", "b")])
    assert swapped.pair == ("b", "a")


def test_pickers_hold_the_real_columns_and_show_the_reading_in_use(tmp_path):
    path = simulated(tmp_path / "run.csv", "a", "b")
    picker = controls(reading_of(path))["score_column"]
    assert picker.options == (
        ("", "score (found)"),
        *((name, name) for name in ("model", "item", "score", "ticket")),
    )
    # A choice that goes wrong can be taken back.
    wrong = reading_of(path, edits=[("score_column", "ticket")])
    assert wrong.pilot is None
    assert "score" in dict(controls(wrong)["score_column"].options)


def test_every_option_that_a_message_names_has_a_control():
    reading = reading_of(LM_EVAL, edits=[("task-say_words", "false"), ("metric", "acc_norm")])
    expected = planner.read_results(LM_EVAL, task="pick", metric="acc_norm")
    assert reading.results.scores.equals(expected.scores)
    assert controls(reading)["task-say_words"].text == "false"
    first = reading_of(LM_EVAL)
    assert (
        {"metric", "filter"}
        <= options_named_in(first.findings)
        <= {n.partition("-")[0] for n in controls(first)}
    )


def test_a_warning_about_the_reading_goes_with_the_pilot_in_the_apps_words(tmp_path):
    ids = [f"{item}{run}" for item in range(12) for run in ("", ".1", ".2")]
    reading = reading_of(simulated(tmp_path / "run.csv", "a", "b", ids=[f"q{each}" for each in ids]))
    (warning,) = reading.warnings
    assert "run separator “.”" in warning
    assert warning in reading.pilot.notes


def test_added_files_join_the_earlier_ones_unless_they_are_a_pilot_by_themselves(tmp_path):
    first = simulated(tmp_path / "first.csv", "a", "b")
    for systems, expected in ((("c",), ("a", "b", "c")), (("c", "d"), ("c", "d"))):
        added = simulated(tmp_path / "added.csv", *systems)
        assert set(read_added(Request((first, added)), (added,), quietly).results.models) == set(expected)
