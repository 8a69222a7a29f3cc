import gzip
import json

import pandas as pd
import pytest

from planner._errors import InputError
from planner._reading import limits, read_results

TABLE = "model,item,score\na,q1,1\na,q2,0\n"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ("model,item,score\n", "no rows"),
        ("a,q1,1\na,q2,0\n", "no header"),
        ("Dear Ana\nthe results follow\n", "no column of scores"),
        ("model,item,score\na,q1,pending\n", "no scores"),
        ("model,accuracy\na,0.7\nb,0.8\n", "a score for each item"),
        (TABLE + "a,q3,0,5\n", "Row 4 .* more cells"),
        (TABLE + "a,q1,1\n" * 300 + "a,q3,0,5\n", "Row 304 .* more cells"),
        ("Pilot, week 1\nitem;a\nq1;0.5\nq2;1\n", "parted by ';'"),
        (TABLE + "a,q3", "cut short"),
        (TABLE + 'a,"q3,1\n', "never closed"),
        ('item,score\nq1,"1,250"\nq2,900\n', "decimals or thousands"),
        ("model,item,passes,runs\na,q1,5,4\n", "Row 2 .* no more passes than runs"),
        ("item,a_passes,a_runs,b_passes,b_runs\nq1,3,5,2,5\n", "passes and runs for each system"),
        (gzip.compress(TABLE.encode(), mtime=0)[:-6], "cut short"),
        ('{"item": 1, "score": 1}\n{"item": 2, "sco', "cut short at line 2"),
        ('{"name": "a package"}', "no per-item results"),
        ('{"eval": {"task": "t", "model": "m"}, "samples": [1]}', "not laid out"),
        ("[" * 100_000, "nested"),
        ('[{"a": ' + '{"a": ' * 150 + "1" + "}" * 151 + "]", "nested"),
        (b"%PDF-1.7", "a PDF"),
        (bytes(range(256)) * 4, "binary data"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "xlsx"),
        (b"PK\x03\x04 and no more", "cut short"),
    ],
    ids=lambda value: repr(value[:24]),
)
def test_a_bad_file_is_named_with_the_cause(write, content, cause):
    path = write(content)
    with pytest.raises(InputError, match=cause) as error:
        read_results(path)
    assert path.name in str(error.value)
    assert str(path.parent) not in str(error.value)


@pytest.mark.parametrize("source", [None, 3, [], "", "no such file.csv", pd.DataFrame(), [pd.DataFrame()]])
def test_a_bad_source(source):
    with pytest.raises(InputError):
        read_results(source)


@pytest.mark.parametrize(
    "options",
    [
        {"score_column": "x"},
        {"systems": ["z"]},
        {"sheet": 3},
        {"score_map": "good"},
        {"task": "t"},
        {"item_column": "columns"},
    ],
)
def test_a_bad_option_is_named(write, options):
    with pytest.raises(InputError, match=f"{next(iter(options))}="):
        read_results(write(TABLE), **options)


def test_unpacked_size_is_limited(write, fixtures, tmp_path, monkeypatch):
    pd.DataFrame({"item": [1], "score": [1]}).to_excel(tmp_path / "book.xlsx")
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 1000)
    packed = write(gzip.compress(json.dumps([{"item": 1, "score": 1}] * 500).encode()), "results.json.gz")
    for path in (packed, tmp_path / "book.xlsx", fixtures / "inspect_zstd" / "alpha.eval"):
        with pytest.raises(InputError, match="once unpacked"):
            read_results(path)


@pytest.mark.parametrize("line", ["a,q1,1\n", 'a,"q1",1\r', '{"item": 1, "score": 1}\n'])
def test_too_many_rows_are_refused(write, monkeypatch, line):
    monkeypatch.setattr(limits, "MAX_ROWS", 1000)
    packed = gzip.compress(("model,item,score\n" * ("{" not in line) + line * 200_000).encode(), 1)
    with pytest.raises(InputError, match="more than 1,000 rows"):
        read_results(write(packed, "results.csv.gz"))


def test_rows_are_limited_over_all_files_and_columns(write, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 3)
    for source in ([write(TABLE, "x.csv"), write(TABLE, "y.csv")], write("item,a,b\nq1,1,0\nq2,0,1\n")):
        with pytest.raises(InputError, match="more than 3 rows"):
            read_results(source)


def test_no_file_is_changed(fixtures):
    def state():
        return {path: path.stat().st_mtime_ns for path in fixtures.rglob("*")}

    before = state()
    for tool in ("inspect_zstd", "lm_eval", "promptfoo"):
        assert read_results(fixtures / tool).models
    assert state() == before


def test_folder_depth_is_limited(write, tmp_path):
    write(TABLE, "deep/" * (limits.MAX_FOLDER_DEPTH + 1) + "results.csv")
    with pytest.raises(InputError, match="nested"):
        read_results(tmp_path)
