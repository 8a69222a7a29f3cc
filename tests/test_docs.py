"""The examples in the README and the manual are run.

A `python` block must run. In a `console` block each command after a $ must succeed, and print the lines
shown under it, where ... stands for anything. Commands in `sh` blocks install, serve or take minutes.
"""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from planner._analysis.example import EXAMPLE_PILOT
from planner._catalog import INPUTS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page):
    return re.findall(r"^```(python|console)\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=lambda page: page.name)
def test_examples(page, run):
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
            assert status == 0, errors
            for piece in shown.split("..."):
                assert " ".join(piece.split()) in " ".join((output + errors).split()), line


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    text = re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.M | re.S)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", text)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_reference_lists_every_input():
    text = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
    assert [name for name in INPUTS if f"`{name}`" not in text] == []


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
