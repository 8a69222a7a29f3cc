import csv
import io
import json
import statistics
from collections import defaultdict
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from planner._errors import InputError
from planner._reading import read_results

seeded = settings(
    derandomize=True, database=None, deadline=None, max_examples=80, suppress_health_check=list(HealthCheck)
)
FIXTURES = Path(__file__).parent / "fixtures"
SAMPLES = sorted(path for path in FIXTURES.glob("[ilp]*/**/*.*") if path.is_file())
HEADER = ("model", "item", "run", "score")

names = st.text('ab07.,;|" é漢', max_size=5).map(lambda text: f"x{text}z")
keys = st.tuples(
    st.sampled_from(["gpt, large", "模型"]), names | st.sampled_from(["7", "007"]), st.integers(1, 3)
)
scores = st.sampled_from([0.0, 1.0, None]) | st.integers(-250, 249).map(lambda n: (2 * n + 1) / 100)
tables = st.dictionaries(keys, scores, min_size=1).filter(lambda t: any(s is not None for s in t.values()))


def as_text(rows, form, order):
    if form == "json":
        return "\n".join(json.dumps({HEADER[at]: row[at] for at in order}) for row in rows)
    text = io.StringIO()
    for row in [HEADER, *rows]:
        score = str(row[3]).replace(".", ",") if form == ";" and row[3] is not None else row[3]
        csv.writer(text, delimiter=form).writerow([(*row[:3], score)[at] for at in order])
    return text.getvalue()


@seeded
@given(
    table=tables,
    form=st.sampled_from([",", ";", "\t", "json"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    order=st.permutations(range(4)),
)
def test_any_table_is_read_back(write, table, form, encoding, order):
    runs = defaultdict(list)
    for (model, item, _), score in table.items():
        if score is not None:
            runs[model, item].append(score)
    results = read_results(
        write(as_text([(*key, s) for key, s in table.items()], form, order).encode(encoding))
    )
    read = {
        (row.model, row.item): [row.runs, row.mean, row.sum_squares] for row in results.scores.itertuples()
    }
    assert read == {
        key: pytest.approx([len(own), statistics.mean(own), statistics.pvariance(own) * len(own)], abs=1e-9)
        for key, own in runs.items()
    }


def assert_sound_or_refused(path):
    try:
        results = read_results(path)
    except InputError:
        return
    assert not results.scores.isna().any(axis=None)
    assert not results.scores.duplicated(["model", "item"]).any()
    assert tuple(results.scores["model"].unique()) == results.models
    assert "Found" in str(results)


@seeded
@given(
    sample=st.sampled_from(SAMPLES),
    at=st.floats(0, 1),
    lost=st.sampled_from([1, 9, 10**6]),
    added=st.binary(max_size=2),
)
def test_damaged_tool_output_never_crashes(write, sample, at, lost, added):
    data = sample.read_bytes()
    start = int(at * len(data))
    assert_sound_or_refused(write(data[:start] + added + data[start + lost :], sample.name))


WORDS = st.sampled_from(
    [
        *HEADER,
        "cluster",
        "passes",
        "runs",
        "task",
        "Total",
        "a",
        "b",
        "",
        "",
        "0",
        "1",
        "1",
        "3",
        "0.5",
        "inf",
        '"',
        "pass",
    ]
)


@settings(seeded, max_examples=200)
@given(
    rows=st.integers(1, 5).flatmap(lambda n: st.lists(st.lists(WORDS, min_size=n, max_size=n), max_size=7))
)
def test_jumbled_tables_never_crash(write, rows):
    assert_sound_or_refused(write("".join(",".join(row) + "\n" for row in rows)))


@seeded
@given(
    document=st.recursive(
        WORDS | st.none() | st.booleans() | st.floats() | st.integers(),
        lambda inner: st.lists(inner, max_size=4) | st.dictionaries(WORDS, inner, max_size=4),
    )
)
def test_jumbled_json_never_crashes(write, document):
    assert_sound_or_refused(write(json.dumps(document), "results.json"))
