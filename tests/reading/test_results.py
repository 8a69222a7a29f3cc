"""What a reading hands to the other layers."""

import pickle

import pandas as pd
import pytest

import planner
from planner._reading import (
    Question,
    account_of,
    long_rows_of,
    missing_of,
    notes_of,
    previews_of,
    read_results,
)
from planner._wording.names import FLAGS

TABLE = "model,item,topic,score\na,q1,law,1\na,q2,tax,error\nb,q1,law,0\nb,q2,tax,1\n"
DOUBTFUL = "model,item,x,y\na,1,1,0\na,2,1,1\n"


def test_long_rows_keep_missing_scores_and_other_columns(write):
    results = read_results(write(TABLE))
    roles, others = long_rows_of(results)
    assert roles["score"].fillna(-1).tolist() == [1, -1, 0, 1]
    assert others.to_dict("list") == {"topic": ["law", "tax", "law", "tax"]}
    assert missing_of(results) == {"a": 1, "b": 0}


def test_a_wide_tables_other_columns_follow_each_score(write):
    roles, others = long_rows_of(read_results(write("item,topic,a,b\nq1,law,1,0\nq2,tax,0,1\n")))
    assert list(zip(roles["model"], others["topic"], roles["score"], strict=True)) == [
        ("a", "law", 1),
        ("a", "tax", 0),
        ("b", "law", 0),
        ("b", "tax", 1),
    ]


def test_results_pickle(write):
    results = read_results(write(TABLE))
    copy = pickle.loads(pickle.dumps(results))
    pd.testing.assert_frame_equal(copy.scores, results.scores)
    assert (str(copy), notes_of(copy)) == (str(results), notes_of(results))


def test_a_question_pickles_with_its_choices_and_preview(write):
    with pytest.raises(Question) as asked:
        read_results(write(DOUBTFUL))
    copy = pickle.loads(pickle.dumps(asked.value))
    assert str(copy) == str(asked.value)
    assert [(choice.values, choice.options) for choice in copy.choices] == [
        (("1",), {"score_column": "x"}),
        (("0", "1"), {"score_column": "y"}),
    ]
    [preview] = previews_of(copy)
    assert (preview.rows[0], preview.roles) == (("a", "1", "1", "0"), {"model": "model", "item": "item"})


def test_the_preview_shows_each_columns_part(write):
    [preview] = previews_of(read_results(write("id,a,b\n" + "".join(f"q{n},1,0\n" for n in range(30)))))
    assert (preview.roles, preview.across) == ({"id": "item", "a": "score", "b": "score"}, "model")
    assert (len(preview.rows), preview.row_count) == (20, 30)


def test_no_control_character_from_a_name_is_shown(write):
    name = "x\x1b[2J\x07\u202e\ny"
    path = write(
        f'model,item,"{name}",score\n"{name}",q1,1,1\n"{name}",q2,1,"{name}"\nb,q1,1,0\nb,q2,1,1\n',
        "\x1b.csv",
    )
    results = read_results(path)
    assert results.models[0] == name
    for line in account_of(results, FLAGS).split("\n"):
        assert line.isprintable()
        assert not line.startswith("y")


def test_warnings_reach_pilots_and_comparisons(write):
    rows = [f"{n}{run},{n % 2},{int(n > 2)},{int(n > 3)}\n" for n in range(1, 31) for run in ("", ".1")]
    results = read_results(write("id,a,b,c\n" + "".join(rows)))
    for outcome in (planner.estimate(results, "a", "b"), planner.estimate(results), planner.compare(results)):
        assert "look like runs" in outcome.notes[0]
