"""What this program saves is never read as results, and the files that it reads can be listed."""

import json
import shutil

import openpyxl
import pandas as pd
import pytest
from reading import tool_files as tools
from reading.reading_checks import cells, notes

import planner
from planner._analysis.example import EXAMPLE_PILOT
from planner._errors import InputError
from planner._reading import files_of, is_own_output, read_results

COMPARE = ("compare", "--example")
TABLE = ("table", "power", "--rows", "items=100,200,300", "--columns", "gap=5%,10%")
CHEAPEST = ("table", "cheapest", "--rows", "gap=5%,10%", "--cost-per-item", "4", "--cost-per-run", "1")
BACKTEST = ("backtest", EXAMPLE_PILOT, "--cases", "4", "--trials", "100")
COMMANDS = [
    *(
        (*command, "-o", f"out.{suffix}")
        for command in (COMPARE, TABLE, CHEAPEST, BACKTEST)
        for suffix in ("csv", "xlsx")
    ),
    *((*command, "--json") for command in (COMPARE, TABLE, BACKTEST, ("pilot", "--example"))),
    ("pilot", "--example", "--gap", "5%", "--json"),
    ("interval", "--items", "100", "--json"),
    ("items", "--gap", "5%", "--save", "out.toml"),
]


def assert_never_results(path):
    assert is_own_output(path)
    with pytest.raises(InputError, match="that eval-planner saved"):
        read_results(path)
    scores = shutil.copy(EXAMPLE_PILOT, path.parent / "scores.csv")
    results = read_results(path.parent)
    assert cells(results) == cells(read_results(EXAMPLE_PILOT))
    assert path.name in notes(results)
    assert files_of(path.parent) == [scores]


@pytest.mark.parametrize("command", COMMANDS, ids=lambda words: f"{words[0]} {words[-1]}")
def test_todays_outputs(run, tmp_path, command):
    status, output, errors = run(*command)
    assert status == 0, errors
    if command[-1] == "--json":
        (tmp_path / "out.json").write_text(output, encoding="utf-8")
    assert_never_results(next(tmp_path.glob("out.*")))


@pytest.mark.parametrize("name", ["compare.csv", "compare.xlsx", "compare.json", "table.csv", "backtest.csv"])
def test_the_first_releases_outputs(fixtures, write, name):
    assert_never_results(write((fixtures / "own_outputs" / name).read_bytes(), name))


def test_an_output_that_a_spreadsheet_saved_again(tmp_path, folder):
    planner.compare(read_results(EXAMPLE_PILOT)).save(tmp_path / "first.xlsx")
    rows = list(openpyxl.load_workbook(tmp_path / "first.xlsx").worksheets[0].values)
    assert_never_results(folder(tools.workbook(Summary=rows)) / "book.xlsx")


def test_results_pasted_into_an_output_are_results(tmp_path):
    planner.compare(read_results(EXAMPLE_PILOT)).save(path := tmp_path / "book.xlsx")
    with pd.ExcelWriter(path, mode="a") as book:
        pd.DataFrame({"id": [1, 2], "score": [1, 0]}).to_excel(book, sheet_name="raw", index=False)
    assert not is_own_output(path)
    assert cells(read_results(path)) == {("book", "1"): (1, 1), ("book", "2"): (1, 0)}


def test_a_quoted_table_in_a_response_is_not_ours(write):
    path = write('id,response,score\n1,"See\n# Table: sizes\nDesign: graded scores\nbelow",1\n2,No,0\n')
    assert not is_own_output(path)
    assert len(read_results(path).scores) == 2


def test_the_files_that_say_more_about_a_log_are_listed(folder):
    source = folder(tools.lm_eval_run("m", 1, {"sums": {"acc": [1]}}) | {"notes.json": json.dumps({})})
    [samples] = source.glob("m/samples_*")
    assert set(files_of(samples)) == set(source.glob("m/*"))
    assert files_of(pd.DataFrame()) == []


def test_an_audit_of_items_is_ours_but_results_beside_item_statistics_are_not(write):
    assert is_own_output(
        write("item,systems,mean,difficulty,discrimination,dead,suspect\n1,3,1,0,0,True,False\n")
    )
    assert is_own_output(write("Item,Difficulty,Discrimination,Score,Systems,Flag\n1,0,0,1,3,dead\n"))
    assert not is_own_output(write("item,difficulty,discrimination,score\n1,0.2,1.1,1\n"))
