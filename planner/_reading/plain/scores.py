"""Find the column of scores, or the columns of a wide table."""

from __future__ import annotations

import re
from collections.abc import Sequence

import numpy as np

from planner._errors import InputError
from planner._wording.reading import account
from planner._wording.reading import tables as say

from .. import names
from ..layout import Layout
from ..options import Options, find_name
from ..question import Choice, NotResults, PerhapsResults, Question
from ..rows.totals import TOTAL_NAMES
from ..score_values import UNCALCULATED, is_binary
from ..table import Table, unnamed
from . import evidence
from .keys import guess_item, pairs_systems
from .predictions import marks_predictions, truth_choices, truths

RUN_HEADER = re.compile(r"(run|epoch|trial|attempt|seed|repeat|rep|sample|score)\d+")
SYSTEM_NAME = re.compile(
    r"(?i)gpt|claude|llama|gemini|gemma|mistral|qwen|deepseek|sonnet|opus|baseline|model|system"
)
COLUMNS = "columns"
LOOSE = 2


class ScoreFinder:
    """Each step settles the layout, asks, or leaves it to the next."""

    def __init__(self, table: Table, layout: Layout, options: Options) -> None:
        self.table, self.layout, self.options = table, layout, options
        self.spare = [header for header in layout.spare(table) if header != unnamed(0)]
        sampled = {header: evidence.scores_in(table, header, options.meanings) for header in self.spare}
        self.values = {header: values for header, values in sampled.items() if len(values)}
        # These look like scores, and are offered only if nothing else is.
        self.unlikely = list(filter(self._is_unlikely, self.values))

    def find(self, declared: Sequence[str] = ()) -> None:
        """`declared` are the metrics of a known export."""
        wanted = [find_name(name, self.spare) for name in self.options.systems]
        metrics = [header for header in declared if header in self.values and not names.describes(header)]
        if wanted and all(wanted) and not self.layout["model"]:
            self._take(list(filter(None, wanted)), "model")
        elif metrics and not any(names.plain(header) in names.VERDICT for header in metrics):
            self._take_or_ask(metrics)
        elif not self._by_name():
            if self.layout.is_open("item") and not self.layout["model"]:
                guess_item(self.table, self.layout)
                self.spare = [header for header in self.spare if header not in self.layout["item"]]
            self._by_content()

    def _by_name(self) -> bool:
        table, values = self.table, self.values
        titled = [
            h
            for h in names.matching(values, names.SCORE)
            if h not in self.unlikely and not self._is_summary(h)
        ]
        if not titled:
            return False
        best, (is_nested, doubt) = titled[0], _tier(titled[0])
        rivals = [header for header in titled[1:] if _tier(header) == (is_nested, doubt)]
        others = self._comparable([header for header in values if header not in titled])
        is_vague = doubt == LOOSE and names.plain(best) not in ("result", "outcome", "scores")
        # 'Score (A)' beside 'Score (B)' is a wide table.
        has_twin = not is_nested and names.plain(best) in map(names.plain, rivals)
        if not self.layout["model"] and (has_twin or (is_vague and len(others) > 1)):
            return False
        if names.plain(best) == "score" and not is_nested:
            rivals = [h for h in rivals if not evidence.is_threshold_of(table, h, best)]
        varied = [header for header in [*titled, *others] if not evidence.is_constant(values[header])]
        if is_nested or doubt:
            rivals += [header for header in varied if header not in titled and names.is_metric(header)]
        if doubt == LOOSE and not is_binary(values[best]):
            rivals += [
                h for h in self.values if self._comparable([h]) and is_binary(values[h]) and h not in titled
            ]
        if evidence.is_constant(values[best]) and doubt:
            rivals += [*varied, *self._worded()]
            if not rivals:
                self._refuse_empty()
            if not rivals and doubt == LOOSE and (self._answers() or not is_binary(values[best])):
                raise PerhapsResults(say.no_sure_score(table.files), self._choices([best]))
        elif evidence.is_constant(values[best]):
            rivals += [header for header in varied if header in titled or names.is_metric(header)]
        elif names.plain(best) in evidence.SUCCESS_NAMES and values[best].mean() > 0.9:
            rivals += [header for header in varied if is_binary(values[header])]
        # Beside true labels, a 'result' may be the answer, and a share that is never 1 its confidence.
        could_be_answer = doubt == LOOSE or names.plain(best) == "verdict"
        could_be_confidence = not doubt and not is_binary(values[best]) and values[best].max() != 1
        as_answers = truth_choices(table, self.layout) if could_be_answer or could_be_confidence else []
        self._take_or_ask([best, *rivals], as_answers, varied)
        if unused := [header for header in titled if header not in self.layout["score"]]:
            table.notes.append(say.took_as("score", best, unused))
        return True

    def _by_content(self) -> None:
        table, layout = self.table, self.layout
        found = self._comparable([h for h in self.spare if h in self.values and not self._is_summary(h)])
        if beside := truths(table, layout):
            marks = [header for header in found if marks_predictions(table, header, beside)]
            if not marks or set(found) - {*marks, *beside}:
                choices = [*truth_choices(table, layout), *self._choices(found)]
                raise Question(say.predictions_beside_truth(table.files), choices)
            found = marks
        if len(unflagged := [h for h in found if not names.is_flag(h)]) > 1 and not layout["model"]:
            found = found if self._are_metrics(unflagged) else unflagged
        if len(found) < 2 and not any(map(names.is_metric, found)):
            self._refuse_empty()
        if not found:
            self._without_numbers(self._worded())
        elif len(found) == 1:
            self._lone(found[0], [header for header in self._worded() if header not in found])
        elif all(RUN_HEADER.fullmatch(names.plain(h)) for h in found) and (
            layout["model"] or len(table.files) > 1
        ):
            self._take(found, "run")
        elif sum(names.last_word(header) in ("runs", "attempts", "trials") for header in found) > 1:
            raise InputError(say.counts_for_each_system(table.files, found))
        elif not layout["model"] and not self._are_metrics(found):
            self._take(found, "model")
        elif layout["model"] and not layout["item"] and len(layout.systems(table).labels) > len(table) / 20:
            self._items_across(found)
        else:
            self._take_or_ask(found)

    def _without_numbers(self, worded: list[str]) -> None:
        table = self.table
        texts = [h for h in self.spare if h not in self.values and evidence.holds_few_words(table[h])]
        shared = [
            h for h in texts if any(h != o and evidence.share_among(table[h], table[o]) > 0.5 for o in texts)
        ]
        if shared and not self.layout["model"] and not set(worded) - set(shared):
            self._take(shared, "model")
        elif len(worded) == 1:
            self._take(worded)  # Reading it will ask what its words mean.
        elif offered := [
            *worded,
            *(texts if self._answers() else ()),
            *(h for h in self.spare if h in self.values),
        ]:
            raise PerhapsResults(say.no_sure_score(table.files), self._choices(offered, wide=False))
        else:
            raise NotResults(say.no_score_column(table.files, table.headers))

    def _lone(self, header: str, worded: list[str]) -> None:
        values = self.values[header]
        # These were set aside only for being on another scale.
        ratings = [h for h in self.spare if h != header and h in self.values and self._is_rating(h)]
        is_judged = not (names.METRIC_WORDS | names.JUDGMENT_WORDS).isdisjoint(names.words(header))
        has_others = self._answers() or any(h != header and h in self.values for h in self.spare)
        is_measurement = (has_others and not is_judged) or ((values % 1 == 0).all() and values.max() > 100)
        is_doubtful = (
            ratings or evidence.is_constant(values) or (not is_binary(values) and (worded or is_measurement))
        )
        if (is_doubtful and not names.is_metric(header)) or names.matching(worded, names.SCORE):
            raise PerhapsResults(
                say.no_sure_score(self.table.files), self._choices([*worded, header, *ratings])
            )
        self._take([header])
        self.table.notes.append(say.took_as("score", header))

    def _items_across(self, found: list[str]) -> None:
        """A row for each system may hold its items, or only its totals."""
        is_whole = all((self.values[header] % 1 == 0).all() for header in found)
        are_numbered = len({re.sub(r"\d+", "", header) for header in found}) == 1
        could_be_totals = not (are_numbered or is_whole or len(found) > 20) or all(
            map(names.is_metric, found)
        )
        if could_be_totals and self.options.item_column != COLUMNS:
            as_items = Choice(account.plays(found, "item"), tuple(found[:4]), {"item_column": COLUMNS})
            is_long = len(self.layout.systems(self.table).labels) < len(self.table)
            choices = self._choices(found) if is_long else [as_items]
            raise PerhapsResults(
                (say.which_score if is_long else say.only_a_summary)(self.table.files), choices
            )
        self._take(found, "item")

    def _are_metrics(self, found: list[str]) -> bool:
        table, layout = self.table, self.layout
        # Files with the same columns and the same items are the systems.
        are_parts = self.options.files_are_runs or {"file", "folder", "filename"} & set(layout["item"])
        if (
            len(table.files) > 1
            and not are_parts
            and all(pairs_systems(table, layout, h) for h in layout["item"])
        ):
            return True
        shared = set.intersection(*(set(names.words(header)) for header in found))
        own_words = [" ".join(word for word in names.words(h) if word not in shared) for h in found]
        qualities = set(filter(names.QUALITY.fullmatch, map(names.last_word, found)))
        is_named = len(qualities) > 1 or any(names.is_metric(own) or names.is_flag(own) for own in own_words)
        is_named |= any(names.CHECK_WORDS & set(names.words(h.rpartition(".")[0])) for h in found)
        is_named |= "human" in own_words and not all(map(names.could_name_system, own_words))
        if is_named and not all(map(SYSTEM_NAME.search, own_words)):
            return True
        if len({names.last_word(header) for header in found} & names.METRIC_WORDS) > 1:
            return True
        fractions = [np.mean(self.values[h] % 1 > 0) for h in found if len(self.values[h]) >= 10]
        scales_differ = bool(fractions and min(fractions) == 0 and max(fractions) > 0.5)
        return (self._answers() == 1 or scales_differ) and not any(map(SYSTEM_NAME.search, found))

    def _comparable(self, headers: list[str]) -> list[str]:
        """Those that could be systems: scores on a common scale, and not a setting."""
        samples = {h: self.values[h] for h in headers if not names.describes(h) and h not in self.unlikely}
        varied = [values for values in samples.values() if not evidence.is_constant(values)]
        for header, values in list(samples.items()):
            is_usual = (len(samples) > 1 and values[0] in (0, 1)) or any(values[0] in each for each in varied)
            if evidence.is_constant(values) and not (
                is_usual or names.is_metric(header) or self._is_uncalculated(header)
            ):
                del samples[header]
        # Counted by cell rather than by extreme, so that a stray value does not disqualify its column.
        shares = [h for h, values in samples.items() if np.mean((values >= 0) & (values <= 1)) > 0.75]
        in_words = any(not any(map(str.isdigit, "".join(self.table[h].labels[:2]))) for h in shares)
        # Columns of nothing but 1 may be the low end of a rating scale.
        on_own_scale = any(samples[h].min() < 1 for h in shares) and (len(shares) > 1 or len(samples) == 2)
        found = [h for h in samples if h in shares or not (in_words or on_own_scale) or names.is_metric(h)]
        totals = [h for h in headers if h in TOTAL_NAMES and not self._is_uncalculated(h)]
        totals = [
            h
            for h in totals
            if len(found) > 1 or (found and is_binary(self.values[h]) and h in map(str.title, totals))
        ]
        top = max((self.values[header].max() for header in found), default=0)
        return [h for h in headers if h in found or (h in totals and self.values[h].max() <= max(top, 1))]

    def _answers(self) -> int:
        """How many columns hold what a system said."""
        return sum(names.last_word(header) in names.RESPONSE_WORDS for header in self.spare)

    def _is_unlikely(self, header: str) -> bool:
        table, layout = self.table, self.layout
        if evidence.is_call_status(table, header):
            return True
        if (
            names.describes(header)
            or names.rank(header, names.VERDICT + names.MEASURE)
            or names.is_metric(header)
        ):
            return False
        return evidence.is_about_items(table, header, layout.systems(table), layout.labels(table, "item"))

    def _is_rating(self, header: str) -> bool:
        values = self.values[header]
        return bool(self._comparable([header]) and 1 < values.max() <= 10 and (values % 1 == 0).all())

    def _is_uncalculated(self, header: str) -> bool:
        return UNCALCULATED in self.table[header].labels[:2]

    def _is_summary(self, header: str) -> bool:
        if not names.rank(header, names.SCORE) or (self.layout["model"] and self.layout["item"]):
            return False
        others = [other for other in self.values if other != header and not names.describes(other)]
        return len(others) > 1 and evidence.sums_up(self.table, header, others)

    def _worded(self) -> list[str]:
        """Columns that are named like a judgment, and hold a few words that are not known by default."""
        named = [h for h in self.spare if names.JUDGMENT_WORDS & set(names.words(h))]
        named = [header for header in named if not len(evidence.scores_in(self.table, header))]
        exact = names.matching(named, names.VERDICT)
        return [
            h
            for h in named
            if evidence.holds_few_words(self.table[h]) or (h in exact and not self.table[h].is_blank)
        ]

    def _refuse_empty(self) -> None:
        for header in self.spare:
            if names.last_word(header) in names.SCORE_WORDS and self.table[header].is_blank:
                raise NotResults(say.score_is_empty(self.table.files, header))

    def _take(self, headers: list[str], across: str = "") -> None:
        self.layout.roles["score"], self.layout.across = headers, across

    def _take_or_ask(
        self, headers: list[str], first: Sequence[Choice] = (), last: Sequence[str] = ()
    ) -> None:
        """`first` are other readings that remain, and `last` columns that are offered only if it is asked."""
        if first or len(evidence.distinct(self.table, headers)) > 1:
            raise Question(
                say.which_score(self.table.files),
                [*first, *self._choices([*headers, *last])],
            )
        self._take(headers[:1])

    def _choices(self, headers: list[str], wide: bool = True) -> list[Choice]:
        table, headers = self.table, list(dict.fromkeys(headers))
        choices = [
            Choice(account.plays([h], "score"), table[h].examples(), {"score_column": h}) for h in headers
        ]
        numeric = [header for header in headers if header in self.values]
        if wide and not self.layout["model"]:
            endings = dict.fromkeys(map(names.last_word, numeric))
            groups = [[header for header in numeric if names.last_word(header) == end] for end in endings]
            for group in [each for each in groups if len(each) > 1] or [numeric] * (len(numeric) > 1):
                as_runs = {"run_column": "file"} if len(table.files) > 1 else {}
                meaning = account.plays(group, "model")
                choices.append(Choice(meaning, table[group[0]].examples(), {"systems": group, **as_runs}))
        return choices


def _tier(header: str) -> tuple[int, int]:
    """How deep in its path the name is, and how much doubt the name leaves, from 0 to `LOOSE`."""
    nested, place = names.rank(header, names.SCORE) or (0, 0)
    return nested, (place >= len(names.VERDICT)) + (place >= len(names.VERDICT) + len(names.MEASURE))
