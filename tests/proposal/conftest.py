"""Reading saved files back as the programs that open them would."""

import csv
import io
from dataclasses import dataclass, field
from html.parser import HTMLParser

import docx
import numpy as np
import openpyxl
import pandas as pd
import pytest
from markdown_it import MarkdownIt

import planner


@dataclass
class Shown:
    """What a reader sees: the table rows, all the text, and for markup, the elements."""

    rows: list = field(default_factory=list)
    text: str = ""
    elements: list = field(default_factory=list)


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.shown, self.in_cell = Shown(), False
        self.feed(source)

    def handle_starttag(self, tag, attrs):
        self.shown.elements.append((tag, dict(attrs)))
        if tag == "tr":
            self.shown.rows.append([])
        elif tag in ("td", "th"):
            self.shown.rows[-1].append("")
            self.in_cell = True
        elif tag == "br":
            self.handle_data("\n")

    def handle_endtag(self, tag):
        self.in_cell &= tag not in ("td", "th")

    def handle_data(self, data):
        self.shown.text += data
        if self.in_cell:
            self.shown.rows[-1][-1] += data


def _from_rows(rows, prose=()):
    return Shown(rows, "\n".join([*prose, *(str(cell) for row in rows for cell in row if cell is not None)]))


def _read_back(path):
    match path.suffix:
        case ".html":
            return Page(path.read_text("utf-8")).shown
        case ".md":
            markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"])
            return Page(markdown.render(path.read_text("utf-8"))).shown
        case ".csv":
            return _from_rows(
                list(csv.reader(io.StringIO(path.read_bytes().decode("utf-8-sig"), newline="")))
            )
        case ".xlsx":
            return _from_rows([list(row) for page in openpyxl.load_workbook(path) for row in page.values])
        case ".docx":
            document = docx.Document(path)
            rows = [[cell.text for cell in row.cells] for table in document.tables for row in table.rows]
            return _from_rows(rows, [paragraph.text for paragraph in document.paragraphs])
    raise ValueError(path)


@pytest.fixture
def read_back():
    return _read_back


@pytest.fixture(scope="session")
def simulated_results():
    """Results for systems with the given names: 30 clusters of 3 items, run twice."""

    def simulate(*names):
        random = np.random.default_rng(0)
        rates = random.beta(2, 1, (len(names), 30, 1, 1)) * np.ones((3, 2))
        scores = random.random(rates.shape) < rates
        records = [
            (names[system], f"{cluster}-{item}", f"c{cluster}", run + 1, int(score))
            for (system, cluster, item, run), score in np.ndenumerate(scores)
        ]
        return planner.read_results(
            pd.DataFrame(records, columns=["model", "item", "cluster", "run", "score"])
        )

    return simulate


@pytest.fixture(scope="session")
def pilot(simulated_results):
    return planner.estimate(simulated_results("old", "new"))
