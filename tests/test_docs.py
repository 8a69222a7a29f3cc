"""The examples in the README and the manual are run.

A `python` block must run. In a `console` block each command after a $ must succeed, and print the lines
shown under it, where ... stands for anything; a comment may give another exit status. Commands in `sh` blocks
install, serve or take minutes.
"""

import contextlib
import re
import runpy
import shlex
import shutil
from pathlib import Path

import pytest

import planner
from planner._analysis.example import EXAMPLE_PILOT
from planner._catalog import INPUTS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page):
    return re.findall(r"^```(python|console)\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.M | re.S)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.fixture(scope="module")
def simulated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("manual")
    with contextlib.chdir(folder):
        runpy.run_path(ROOT / "docs" / "simulate_examples.py", run_name="__main__")
    return folder / "simulated"


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=lambda page: page.name)
def test_examples(page, run, simulated):
    shutil.copytree(simulated, "simulated")
    shutil.copy(EXAMPLE_PILOT, "results.csv")
    Path("logs").mkdir()
    shutil.copy(EXAMPLE_PILOT, "logs")
    names = {}
    for language, block in blocks(page):
        if language == "python":
            exec(block, names)
            continue
        for example in re.split(r"^\$ ", block, flags=re.M)[1:]:
            line, _, shown = example.partition("\n")
            status, output, errors = run(*shlex.split(line, comments=True)[1:])
            assert status == int(line.partition("# exits with ")[2] or 0), errors
            for piece in shown.split("..."):
                assert " ".join(piece.split()) in " ".join((output + errors).split()), line


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), (path, anchor)


def test_the_reference_lists_every_input_and_public_name():
    text = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
    assert [name for name in (*INPUTS, *planner.__all__) if not re.search(f"`{name}[`(]", text)] == []


def test_the_readme_is_short_and_leads_to_every_page():
    text = (ROOT / "README.md").read_text(encoding="utf-8")
    assert len(text.splitlines()) <= 130
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in text] == []


def test_the_readmes_table_is_what_the_command_writes(run):
    run(
        "table",
        "items",
        "--rows",
        "gap=2%,3%,5%,10%",
        "--columns",
        "discordance=10%,20%,30%",
        "-o",
        "sizes.md",
    )
    rows = [
        line for line in Path("sizes.md").read_text(encoding="utf-8").splitlines() if line.startswith("|")
    ]
    assert len(rows) == 6
    assert "\n".join(rows) in (ROOT / "README.md").read_text(encoding="utf-8")
