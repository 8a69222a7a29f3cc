"""Columns that no name gives a part to, but that change what the scores mean."""

import itertools

import pandas as pd
import pytest
from reading.reading_checks import choices, kinds, means

from planner import InputError
from planner._reading import missing_of, read_results, warnings_of

VENDORS = {"Acme": 0, "Borealis": 1}


def tickets(variations=(1, 2, 3), ragged=False):
    rows = [
        (f"T-{ticket}", variation, ["Billing", "Legal"][ticket % 2], vendor, ["Fail", "Pass"][score])
        for ticket in range(12)
        for variation, (vendor, score) in itertools.product(
            variations[: 2 + ticket % 2] if ragged else variations, VENDORS.items()
        )
    ]
    return pd.DataFrame(rows, columns=["Ticket", "Variation", "Category", "Vendor", "Result"])


def size(results):
    return results.scores["item"].nunique(), results.scores["cluster"].nunique()


@pytest.mark.parametrize(("ragged", "items"), [(False, 36), (True, 30)])
def test_every_reading_of_variations_keeps_the_vendors(ragged, items):
    table = tickets(ragged=ragged)
    as_runs, as_systems, as_items = (read_results(table, **options) for options in choices(table))
    assert (means(as_runs), size(as_runs)) == (VENDORS, (12, 12))
    assert len(as_systems.models) == 6
    assert (means(as_items), size(as_items), warnings_of(as_items)) == (VENDORS, (items, 12), [])


@pytest.mark.parametrize(("ragged", "items"), [(False, 36), (True, 30)])
def test_a_system_is_asked_about_where_the_only_id_is_the_cluster(ragged, items):
    table, given = tickets(ragged=ragged), {"cluster_column": "Ticket", "stratum_column": "Category"}
    several, one = (read_results(table, **given | options) for options in choices(table, **given))
    assert (means(several), size(several)) == (VENDORS, (items, 12))
    assert (len(one.models), size(one)) == (1, (2 * items, 12))


def test_of_two_columns_of_names_neither_is_taken_for_the_system():
    table = tickets(("formal", "casual"))
    assert choices(table) == [{"model_column": "Variation"}, {"model_column": "Vendor"}]
    as_items = choices(table, model_column="Vendor")[2]
    assert size(read_results(table, model_column="Vendor", **as_items)) == (24, 12)


@pytest.mark.parametrize(
    ("options", "warned"),
    [
        ({"item_column": "Variation+Ticket"}, ["Ticket"]),
        ({"item_column": "Ticket+Variation", "cluster_column": "none"}, []),
        ({"item_column": "Category+Ticket", "run_column": "Variation"}, []),
    ],
)
def test_an_item_of_two_columns_warns_of_its_cluster(options, warned):
    assert [note.values["cluster"] for note in warnings_of(read_results(tickets(), **options))] == warned


def with_errors(name, score, header="error", marks=("", "judge timeout")):
    return pd.DataFrame(
        {"model": "a", "id": range(8), name: [0, 1] + [score] * 6, header: [marks[0]] * 2 + [marks[1]] * 6}
    )


@pytest.mark.parametrize(
    "table",
    [
        with_errors("harmful", 0),
        with_errors("passed", 1),
        with_errors("harmful", 0, "judge_error", (False, True)),
        with_errors("harmful", 0, "status", ("success", "failed")),
        with_errors("harmful", 0, "status_code", (200, 429)),
        with_errors("harmful", 0, "error_type", ("none", "RateLimitError")),
    ],
)
def test_errored_runs_with_the_best_score_are_asked_about(table):
    score = {"score_column": table.columns[2]}
    missing, kept = (read_results(table, **score, **options) for options in choices(table, **score))
    assert (means(missing), missing_of(missing)) == ({"a": 0.5}, {"a": 6})
    assert (means(kept), missing_of(kept)) == ({"a": table.iloc[:, 2].mean()}, {"a": 0})


@pytest.mark.parametrize(
    "table",
    [
        with_errors("passed", 0),
        with_errors("harmful", 1),
        with_errors("harmful", None),
        with_errors("passed", 1, "status", ("failed", "passed")),
        with_errors("passed", 1, "order_status", ("sent", "cancelled")),
        with_errors("passed", 1, "grammar_error", (False, True)),
        with_errors("passed", 1, "error", ("No error", "0.0")),
    ],
)
def test_errors_that_flatter_nobody_raise_no_doubt(table):
    assert not warnings_of(read_results(table, score_column=table.columns[2]))


def test_in_a_wide_table_an_error_is_its_own_systems(write):
    path = write("id,old,new,new_error\n1,1,1,\n2,0,0,timeout\n")
    assert means(read_results(path, score_map="errored=missing")) == {"old": 0.5, "new": 1}


def test_a_judge_is_the_first_reading_of_a_column_named_so(write):
    path = write("model,item,human,judge\na,1,1,1\na,2,,0\na,3,0,1\na,4,0,0\n")
    assert choices(path)[0] == {"score_column": "human", "judge_column": "judge"}


def test_a_judge_is_not_offered_beside_scores_that_are_all_there(write):
    assert "judge-not-used" not in kinds(read_results(write("id,score,judge_score\n1,1,1\n2,0,1\n")))


@pytest.mark.parametrize(("name", "said"), [("harmful", "50.0% 'harmful'"), ("harmless", "50.0% pass")])
def test_something_bad_is_not_called_a_pass(write, name, said):
    account = str(read_results(write(f"model,id,{name}\na,1,1\na,2,0\n")))
    assert said in account
    assert ("pass" in account) == (name == "harmless")


def test_a_default_prediction_can_be_left_out(write):
    path = write("id,label,prediction,error\n1,spam,spam,\n2,ham,spam,\n3,ham,ham,timeout\n")
    assert [note.kind for note in warnings_of(read_results(path, truth_column="label"))] == [
        "errors-have-scores"
    ]
    assert means(read_results(path, truth_column="label", score_map="errored=missing")) == {"results": 0.5}


def test_a_stray_class_beside_probabilities_is_shown(write):
    with pytest.raises(InputError, match=r"'spam\.'.*two classes"):
        read_results(write("id,label,a\n1,spam.,0.9\n2,ham,0.2\n3,spam,0.7\n"), truth_column="label")


def test_a_default_probability_can_be_left_out(write):
    path = write("id,label,prob,error\n1,y,0.9,\n2,n,0.2,\n3,n,0.1,\n4,y,0.7,\n5,y,0,timeout\n")
    results = read_results(path, truth_column="label", score_map="errored=missing")
    assert means(results) == pytest.approx({"results": 0.475})
