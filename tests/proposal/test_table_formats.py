"""Each format, read back."""

import re
import shutil
import subprocess

import docx
import openpyxl
import pandas as pd
import pytest
from rich.cells import cell_len

import planner
from planner._proposal.exporting import as_file

READABLE = [".md", ".html", ".csv", ".xlsx", ".docx"]
AWKWARD = [
    "<img src=x onerror=alert(1)>",
    "=1+1",
    "@SUM(A1)",
    "a|b",
    "50%_&",
    "$x$ and $y$",
    "**b** _i_ `c` ~~s~~ ![i](x) &amp;",
    r"\input{x} #1 ^ ~ \\",
    '[a] "q" -- é ą',
    "日本語 Привет 😀",
]


@pytest.fixture(scope="module")
def table():
    return planner.table("items", rows={"gap": [0.02, 0.15]}, columns={"discordance": [0.1, 0.2]})


@pytest.fixture(scope="module")
def comparison(simulated_results):
    return planner.compare(simulated_results(*AWKWARD), baseline=AWKWARD[0], comparisons="vs-baseline")


def saved(result, folder, suffix):
    path = folder / f"table{suffix}"
    result.save(path)
    return path


def needed(gap, discordance):
    return planner.items_needed(gap=gap, discordance=discordance).items


@pytest.mark.parametrize("suffix", READABLE)
def test_a_saved_table_stands_alone(table, suffix, tmp_path, read_back):
    shown = read_back(saved(table, tmp_path, suffix))
    as_read = {".csv": str, ".xlsx": int}.get(suffix, "{:,}".format)
    rows = [row[:3] for row in shown.rows]
    assert [as_read(value) for value in (2, needed(0.02, 0.1), needed(0.02, 0.2))] in rows
    assert [as_read(15), "— (a)", as_read(needed(0.15, 0.2))] in rows
    for words in ("Items needed, by gap and discordance", "Gap (points)", "(a) No answer", "McNemar's mid-p"):
        assert words in shown.text


def test_pandas_reads_the_csv(tmp_path):
    table = planner.table("power", rows={"items": [100, 2000]}, gap=0.05)
    frame = pd.read_csv(saved(table, tmp_path, ".csv"), comment="#")
    assert frame["Items"].tolist() == [100, 2000]
    assert frame["Power"].tolist() == pytest.approx(table.values[:, 0])


@pytest.mark.parametrize("names", [("ckpt #2", "#1"), ('a "b", #c', "two\n# lines"), ("größer #1", "plain")])
def test_pandas_reads_the_first_table_whatever_the_names(names, simulated_results, tmp_path):
    comparison = planner.compare(simulated_results(*names), title="Run #7")
    frame = pd.read_csv(saved(comparison, tmp_path, ".csv"), comment="#")
    assert frame["System"].tolist() == [system.name for system in comparison.models]
    assert frame["Score"].tolist() == pytest.approx([system.mean for system in comparison.models])


def test_a_second_table_is_kept_in_the_csvs_comments(tmp_path, read_back):
    table = planner.table("cheapest", rows={"gap": [0.05, 0.1]}, discordance=0.2, cost_per_item=1)
    path = saved(table, tmp_path, ".csv")
    assert pd.read_csv(path, comment="#").iloc[:, 1].tolist() == table.values[:, 0].tolist()
    assert ["#", "10", "152", "1", "152"] in [row[:5] for row in read_back(path).rows]


def test_a_smallest_gap_is_rounded_up_for_people_and_whole_for_programs(tmp_path):
    table = planner.table("gap", rows={"items": [150]}, discordance=0.2)
    assert openpyxl.load_workbook(saved(table, tmp_path, ".xlsx")).active["B3"].value == 10.1
    frame = pd.read_csv(saved(table, tmp_path, ".csv"), comment="#")
    assert frame.iloc[0, 1] == pytest.approx(100 * table.values[0, 0])


def test_excel_rounds_as_the_text_does(tmp_path):
    table = planner.table("power", rows={"items": [100, 151, 2000]}, gap=0.1, discordance=0.2)
    page = openpyxl.load_workbook(saved(table, tmp_path, ".xlsx")).active
    assert [page.cell(row, 2).value for row in (3, 4, 5)] == pytest.approx(table.values[:, 0])
    assert [page.cell(row, 2).number_format for row in (3, 4, 5)] == ["0%", "0.0%", '[>=0.995]">99%";0%']
    assert page["A5"].number_format == "#,##0"


def test_a_wide_table_continues_in_word_and_in_the_terminal(tmp_path):
    table = planner.table("power", rows={"gap": [0.1]}, columns={"items": range(100, 170)})
    parts = docx.Document(saved(table, tmp_path, ".docx")).tables
    assert len(parts) > 1
    assert [cell.text for part in parts for cell in part.rows[1].cells[1:]] == list(map(str, range(100, 170)))
    assert max(map(len, str(table).splitlines())) <= 100


@pytest.mark.parametrize("name", ["table.pdf", "table"])
def test_an_unknown_suffix_lists_the_formats(table, name, tmp_path):
    with pytest.raises(planner.InputError, match=r"\.md.*\.html.*\.tex.*\.csv.*\.xlsx.*\.docx"):
        table.save(tmp_path / name)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("suffix", READABLE)
def test_names_come_out_as_typed(comparison, suffix, tmp_path, read_back):
    shown = read_back(saved(comparison, tmp_path, suffix))
    names = {row[0] for row in shown.rows if row}
    for name in AWKWARD:
        assert (f"'{name}" if suffix == ".csv" and name[0] in "=@" else name) in names
    assert not {"img", "script", "a", "em", "code", "s"} & {tag for tag, _ in shown.elements}


@pytest.mark.parametrize("suffix", READABLE)
def test_titles_come_out_as_typed(suffix, tmp_path, read_back):
    title = " ".join(AWKWARD[1:] + AWKWARD[:1])
    table = planner.table("items", rows={"gap": [0.1]}, title=f"{title}\x1b[31m\x00\ud800\r\n# next")
    text = read_back(saved(table, tmp_path, suffix)).text
    assert rf"{title}\x1b[31m\x00\ud800" + (" " if suffix == ".csv" else "\n") + "# next" in text


def test_excel_holds_no_formula(comparison, tmp_path):
    book = openpyxl.load_workbook(saved(comparison, tmp_path, ".xlsx"))
    assert {cell.data_type for page in book for row in page for cell in row} == {"s", "n"}


def test_dollar_signs_never_pair_up_as_mathematics(comparison):
    assert not re.search(r"(?<!\\)\$", as_file(comparison, ".md").decode())
    assert all(text.count("$") < 2 for text in re.findall(">([^<]*)<", comparison._repr_html_()))


def test_the_terminal_gets_aligned_columns_and_no_controls(comparison):
    scores = str(comparison).split("\n\n")[2].splitlines()
    assert len(scores) == len(AWKWARD) + 2
    assert len(set(map(cell_len, scores))) == 1
    text = str(planner.table("items", title="a\x1b[2J\x9b\u202eb"))
    assert text.startswith(r"a\x1b[2J\x9b\u202eb")


def test_latex_escapes_its_special_characters(comparison):
    source = as_file(comparison, ".tex").decode()
    for words in (r"\toprule", r"50\%\_\&", r"\textbackslash{}input\{x\}", r"a\textbar{}b", "日本語"):
        assert words in source


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_latex_compiles_with_booktabs_alone(comparison, tmp_path):
    comparison.save(tmp_path / "names.tex")
    title = " ".join(AWKWARD) + "\n\n\x00"
    planner.table("interval", rows={"items": range(10, 800)}, title=title).save(tmp_path / "long.tex")
    body = r"\listoftables\input{names}\input{long}"
    (tmp_path / "paper.tex").write_text(
        rf"\documentclass{{article}}\usepackage{{booktabs}}\begin{{document}}{body}\end{{document}}"
    )
    for _ in range(2):  # the second pass reads the list of tables
        command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "paper.tex"]
        run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
        assert run.returncode == 0, run.stdout[-1000:]


def test_a_comparisons_dataframe_holds_numbers(comparison):
    frame = comparison.to_dataframe()
    assert frame["System"].tolist() == [system.name for system in comparison.models]
    assert frame["Score"].tolist() == [system.mean for system in comparison.models]
