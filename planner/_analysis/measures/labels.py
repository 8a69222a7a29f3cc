"""From predictions as they were read to the classes that a measure counts."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..._catalog.thresholds import FEW_CLUSTERS, FEW_POSITIVES
from ..._engine.elementwise import Ints
from ..._errors import InputError
from ..._reading import Results, item_labels_of, predictions_of
from ..._wording import measures as say
from ..._wording.finding import Finding
from ..._wording.reading.designs import probabilities_not_used
from .. import pairing
from ..doubts import notes_like
from .base import rescored
from .classifiers import AUC, F1, Classifiers, joined
from .influence import Predictions

_FEWEST = 2  # of a class, without which an error cannot be estimated
_POSITIVE = {"1", "true", "t", "yes", "y", "positive", "pos"}
_NEGATIVE = {"0", "-1", "false", "f", "no", "n", "negative", "neg"}


class _Classes(NamedTuple):
    labels: Sequence[str]  # also those that are only predicted
    items: Ints  # that truly have each
    counted: list[int]  # for F1 and AUC, the positive one

    @property
    def present(self) -> dict[str, int]:
        """The true labels and their codes, the rarest first."""
        codes = sorted(np.flatnonzero(self.items).tolist(), key=self.items.__getitem__)
        return {self.labels[code]: code for code in codes}


def classifiers_of(results: Results, names: list[str], kind: str, positive: str) -> Classifiers:
    name = say.NAMES[kind]
    if (table := predictions_of(results)) is None:
        raise InputError(say.needs_predictions(name))
    if item_labels_of(results, "stratum") is not None:
        raise InputError(say.not_with(kind, "stratum_column"))
    read = _by_system(table, names)
    each_item = _one_for_each_item(results, joined(*read.values()))
    is_shared = np.bincount(np.concatenate([np.unique(each.item) for each in read.values()])) == len(names)
    if is_shared.sum() < _FEWEST:
        raise InputError(say.too_little_shared(name, names, int(is_shared.sum())))

    labels = table["truth"].cat.categories.tolist()
    kept = each_item.at(is_shared[each_item.item])
    items = np.bincount(kept.truth, minlength=len(labels))
    classes = _counting(_Classes(labels, items, []), kind, positive)
    shared = {system: each.at(is_shared[each.item]) for system, each in read.items()}
    notes = [_about_classes(classes, kind, is_named=bool(positive)), *_about_size(classes, kind, kept)]
    notes += _about_numbers(shared, results) if kind == "auc" else _about_labels(shared, classes, name)
    if left_out := each_item.item.size - kept.item.size:
        notes.append(say.left_out(name, left_out, kept.item.size))
    if any((each.weight < 1).any() for each in shared.values()):
        notes.append(say.runs_pooled(name))

    count = len(classes.counted)
    place = np.full(len(labels), count)
    place[classes.counted] = np.arange(count)
    is_class = np.isin(np.arange(len(labels)), table["truth"].cat.codes) | (kind == "auc")
    is_stray = {key: ~is_class[each.said] for key, each in read.items()}
    shared, read = ({key: _recoded(each, place) for key, each in of.items()} for of in (shared, read))
    share = float(items[classes.counted].min() / items.sum())
    rule = AUC(count, min(share, 1 - share)) if kind == "auc" else F1(count, share)
    systems = [rule.system(system, each) for system, each in shared.items()]
    if kind == "auc" and (reversed_ := [each.name for each in systems if each.mean.mean() < 0.5]):
        notes.append(say.under_chance(reversed_, labels[classes.counted[0]]))
    wrong = _wrong(_recoded(each_item, place), count)
    return Classifiers(
        rescored(results, systems, graded=True),
        f"{kind}:{labels[classes.counted[0]]}" if positive else kind,
        name,
        tuple(notes),
        share,
        rule.step,
        rule=rule,
        shared=shared,
        completed={
            key: joined(
                each._replace(said=np.where(is_stray[key], _wrong(each, count).said, each.said)),
                wrong.at(~np.isin(wrong.item, each.item)),
            )
            for key, each in read.items()
        },
        has_strays=any(each.any() for each in is_stray.values()),
    )


def _by_system(table: pd.DataFrame, names: list[str]) -> dict[str, Predictions]:
    codes = [np.asarray(table[key].cat.codes, np.int64) for key in ("item", "cluster", "truth", "prediction")]
    every = Predictions._make([*codes, table["number"].to_numpy(float), np.ones(len(table))])
    rows = table.groupby("model", observed=True).indices
    found = {name: every.at(np.asarray(rows[name])) for name in names}
    return {name: each._replace(weight=1 / np.bincount(each.item)[each.item]) for name, each in found.items()}


def _one_for_each_item(results: Results, rows: Predictions) -> Predictions:
    _, first, place = np.unique(rows.item, True, True)
    if (differs := rows.truth != rows.truth[first][place]).any():
        raise InputError(say.truths_differ(*pairing.item_names(results, rows.item[differs][:1])))
    return rows.at(first)


def _recoded(of: Predictions, place: Ints) -> Predictions:
    return of._replace(truth=place[of.truth], said=place[of.said])


def _wrong(of: Predictions, classes: int) -> Predictions:
    """As a label, the commonest other class; as a number, the lowest for a positive and else the highest."""
    first, second = np.argsort(-np.bincount(of.truth, minlength=classes + 1), kind="stable")[:2]
    said, number = np.where(of.truth == first, second, first), np.where(of.truth < classes, -np.inf, np.inf)
    return of._replace(said=said, number=number, weight=np.ones(said.size))


def _spelled(label: str) -> str:
    try:
        return f"{float(label):.15g}"
    except ValueError:
        return label.casefold()


def _counting(classes: _Classes, kind: str, positive: str) -> _Classes:
    present, name = classes.present, say.NAMES[kind]
    if len(present) < 2:
        raise InputError(say.one_class(name, *present))
    if kind == "macro-f1":
        return classes._replace(counted=np.flatnonzero(classes.items).tolist())
    spelled = {_spelled(label): code for label, code in present.items()}
    is_obvious = len(present) == 2 and spelled.keys() & _POSITIVE and spelled.keys() & _NEGATIVE
    wanted = _spelled(positive)
    if is_obvious and wanted not in spelled:  # "true" then names the class that is written 1
        for words in (_POSITIVE, _NEGATIVE):
            if (wanted or "1") in words:
                (wanted,) = spelled.keys() & words
    if wanted not in spelled:
        raise InputError(
            say.no_such_class(positive, [*present]) if positive else say.which_positive(kind, [*present])
        )
    return classes._replace(counted=[spelled[wanted]])


def _about_classes(classes: _Classes, kind: str, is_named: bool) -> Finding:
    if kind == "macro-f1":
        return say.about_macro(len(classes.counted))
    (code,) = classes.counted
    other = None if is_named else next(label for label, each in classes.present.items() if each != code)
    return say.about_positive(
        kind, classes.labels[code], int(classes.items[code]), int(classes.items.sum()), other
    )


def _about_size(classes: _Classes, kind: str, items: Predictions) -> Iterator[Finding]:
    """Of the class that there is least of. Its items tell no more than the clusters that hold them."""
    code = min(classes.counted, key=classes.items.__getitem__)
    is_negative = kind == "auc" and bool(2 * classes.items[code] > items.item.size)
    holding = items.cluster[(items.truth == code) != is_negative]
    rare = say.Rare(classes.labels[code], is_negative, holding.size, np.unique(holding).size)
    if rare.clusters < _FEWEST and kind != "macro-f1":
        raise InputError(say.class_too_small(say.NAMES[kind], rare))
    if rare.items < FEW_POSITIVES or rare.clusters < FEW_CLUSTERS:
        yield say.few_positives(say.NAMES[kind], rare, FEW_POSITIVES, FEW_CLUSTERS)


def _about_labels(shared: dict[str, Predictions], classes: _Classes, name: str) -> Iterator[Finding]:
    for system, each in shared.items():
        if (is_stray := classes.items[each.said] == 0).any():
            strays = [classes.labels[code] for code in np.unique(each.said[is_stray])]
            if is_stray.all():
                raise InputError(say.not_labels(name, system, strays[0], [*classes.present]))
            yield say.stray_labels(system, int(is_stray.sum()), strays, len(classes.counted) > 1)


def _about_numbers(shared: dict[str, Predictions], results: Results) -> Iterator[Finding]:
    for system, each in shared.items():
        if words := int(np.isnan(each.number).sum()):
            raise InputError(
                say.not_numbers(system, words, next(iter(notes_like(results, probabilities_not_used)), None))
            )
    if hard := [system for system, each in shared.items() if np.unique(each.number).size <= 2]:
        yield say.hard_labels(hard)
