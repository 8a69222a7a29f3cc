"""Each item's figures, under its name and its labels."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..._catalog.thresholds import FEWEST_TO_SUSPECT
from ..._engine.elementwise import Floats
from ..._reading import Results, item_labels_of
from ..._wording import audits as say
from ..._wording.finding import Finding
from .. import pairing
from ..analysis import Analysis
from ..measures.classifiers import AUC, Classifiers
from ..measures.influence import Predictions, placements
from ..pairing import System
from .items import Items, items_of
from .suspects import Chance

COLUMNS = ["item", "systems", "mean", "difficulty", "discrimination", "dead", "suspect"]


class ItemTable(NamedTuple):
    items: Items
    chance: Chance
    table: pd.DataFrame
    graded: bool
    notes: tuple[Finding, ...]


class _Placements(AUC):
    def scores(self, of: Predictions) -> Floats:
        return placements(of.number, of.truth == 0, of.weight)


def item_table_of(
    results: Results, systems: list[System], analysis: Analysis, systems_differ: bool
) -> ItemTable:
    measured, graded, notes = analysis.design.measured, analysis.graded, []
    if isinstance(measured, Classifiers):  # their scores are each item's pull, not whether it was right
        by_order, graded = isinstance(measured.rule, AUC), False
        systems = (
            [
                _Placements(**vars(measured.rule)).system(name, predictions)
                for name, predictions in measured.shared.items()
            ]
            if by_order
            else pairing.systems_of(results, analysis.systems)
        )
        notes.append(say.items_of_classifiers(measured.name, by_order))
    items, chance = items_of(systems, graded, analysis.direction, systems_differ)
    labels = {"cluster": results.scores["cluster"].cat.categories[items.cluster]} if results.clustered else {}
    table = pd.DataFrame({"item": pairing.item_names(results, items.code)} | labels)
    for column, role in ("stratum", "stratum"), ("label", "difficulty"):
        if (found := item_labels_of(results, role)) is not None:
            table[column] = np.asarray(found[items.code], object)
    table = table.assign(**{name: getattr(items, name) for name in COLUMNS[1:]})
    sought = systems_differ and len(systems) >= FEWEST_TO_SUSPECT
    return ItemTable(items, chance, table, graded, (*notes, *_notes(items, chance, graded, sought, analysis)))


def _notes(items: Items, chance: Chance, graded: bool, sought: bool, analysis: Analysis) -> Iterator[Finding]:
    yield say.about_items(analysis.direction.in_doubt)
    failed_by_all = 0 if graded else int((items.dead & (items.difficulty == 1)).sum())
    yield say.about_dead(int(items.dead.sum()), items.code.size, failed_by_all)
    if sought:
        yield say.about_suspects(int(items.suspect.sum()), *chance, len(analysis.systems), graded)
    else:
        yield say.no_suspects_sought(FEWEST_TO_SUSPECT)
    yield say.pruning_flatters()
