import os
import tomllib
from pathlib import Path

import pytest

import planner
from planner import InputError
from planner._planning import plan_file
from planner._study.guide import FAVOURABLE

FIXTURES = Path(__file__).parent / "fixtures"


@pytest.fixture
def saved(tmp_path):
    path = tmp_path / "plan.toml"
    planner.items_needed(gap=0.1, cluster_size=4, title='"Q1" \\ <b>\n=1+1').save(path)
    return path


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new, 1))


def holds(whole, part):
    return all(
        holds(whole[key], each) if isinstance(each, dict) else whole[key] == each
        for key, each in part.items()
    )


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("version_*.toml")), ids=lambda path: path.stem)
def test_files_of_every_version_open_whole(path):
    stored, answer = tomllib.loads(path.read_text()), planner.load(path).to_dict()
    assert answer["assumed"] == list(stored["assumed"])
    for name, value in (stored["given"] | stored["assumed"] | stored["result"]).items():
        assert answer[name] == (value if isinstance(value, dict) else pytest.approx(value)), name
    assert holds(answer.get("pilot") or {}, stored.get("pilot", {}))
    assert [look["z"] for look in answer.get("looks_taken", [])] == [
        look["z"] for look in stored.get("look", [])
    ]


def test_every_input_is_written_and_assumed_ones_stay_apart(saved):
    stored = tomllib.loads(saved.read_text())
    assert stored["given"].items() >= {"alpha": 0.05, "sides": 2, "target_power": 0.8, "runs": 1}.items()
    assert tuple(stored["assumed"]) == planner.load(saved).assumed == ("accuracy", "discordance", "icc")
    assert planner.load(saved).title == '"Q1" \\ <b>\n=1+1'


@pytest.mark.parametrize(
    "asked", [("items", {"gap": 0.1, "cluster_size": 4, "runs": 2}), ("gap", {"items": 300})]
)
def test_a_change_of_defaults_cannot_change_a_saved_plan(asked, tmp_path):
    earlier = plan_file.ask(*asked, FAVOURABLE)
    earlier.save(tmp_path / "plan.toml")
    loaded = planner.load(tmp_path / "plan.toml")
    assert (loaded.items, loaded.gap, loaded.assumed) == (
        earlier.items,
        pytest.approx(earlier.gap),
        earlier.assumed,
    )
    assert loaded.discordance != plan_file.ask(*asked).discordance


def test_a_result_is_never_read(saved):
    before = planner.load(saved)
    edit(saved, f"items = {before.items}", "items = 8")
    assert planner.load(saved) == before


def test_an_edit_derives_the_assumed_values_anew(saved):
    edit(saved, "gap = 0.1", "gap = 0.3")
    plan = planner.load(saved)
    assert plan.discordance == planner.items_needed(gap=0.3).discordance
    assert "derived anew" in plan.notes[-1]


def test_an_assumed_value_can_be_edited_but_must_fit(saved):
    edit(saved, f"icc = {planner.load(saved).icc}", "icc = 0.05")
    assert (planner.load(saved).icc, "icc" in planner.load(saved).assumed) == (0.05, True)
    edit(saved, f"discordance = {planner.load(saved).discordance}", "discordance = 0.01")
    with pytest.raises(InputError, match="assumed discordance"):
        planner.load(saved)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("target_power", "target_pwer", "Did you mean target_power"),
        ("icc =", "ic =", "Did you mean icc"),
        ("\n[assumed]", "\n[asumed]", "Did you mean assumed"),
        ("format_version = 1", "format_version = 3\nnovelty = 1", "version 3, which is newer"),
        ("format_version = 1", "", "format_version is missing"),
        ('"items"', '"itmes"', "Did you mean items"),
        ("gap = 0.1", "gap = 10%", "not valid TOML"),
        ("gap = 0.1", "gap = 10", "write 0.10"),
        ("given_checksum", "gap = 0.2\ngiven_checksum", r"belongs under \[given\]"),
        ("\n[result]", "\n[pilot]", "pilot is damaged"),
    ],
)
def test_a_bad_file_is_explained(saved, old, new, words):
    edit(saved, old, new)
    with pytest.raises(InputError, match=f"plan.toml: .*{words}"):
        planner.load(saved)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_as_windows_saves_it(saved, encoding):
    before = planner.load(saved)
    saved.write_bytes(saved.read_text().replace("\n", "\r\n").encode(encoding))
    assert planner.load(saved) == before


def test_a_missing_or_foreign_file(tmp_path):
    with pytest.raises(InputError, match="Cannot read"):
        planner.load(tmp_path / "absent.toml")
    (tmp_path / "image.toml").write_bytes(b"\x89PNG\xff")
    with pytest.raises(InputError, match="not UTF-8"):
        planner.load(tmp_path / "image.toml")


def test_a_failed_write_leaves_the_old_file_whole(saved, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    before = saved.read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="No space left"):
        planner.power(items=9, gap=0.5).save(saved)
    assert (saved.read_bytes(), list(saved.parent.iterdir())) == (before, [saved])
