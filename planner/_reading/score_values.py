"""From the text of a score to its number. What is not a score is missing, and never a fail."""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from planner._errors import InputError
from planner._wording.numbers import counted

from .column import Column, Floats, Mask
from .options import flag
from .wording import listing, tally


def _words(text: str) -> frozenset[str]:
    return frozenset(word.replace("_", " ") for word in text.split())


PASS_WORDS = _words(
    "true t yes y pass passed passing correct c right success successful succeeded ok solved resolved "
    "wahr vrai verdadero verdadeiro vero waar ja oui sí si ✓ ✔ ✅ ☑ √ 🗸 ○ ◯ ⭕ 👍 🟢"
)
FAIL_WORDS = _words(
    "false f no n fail failed failing failure incorrect i wrong unsolved unresolved not_ok not_solved "
    "not_resolved falsch faux falso onwaar nein non nee ✗ ✘ ❌ ✕ ✖ × ☒ ❎ ☐ 👎 🔴"
)
MISSING_WORDS = frozenset({""}) | _words(
    "nan na n/a n.a <na> null none nil missing pending running queued waiting not_run notrun not_started "
    "in_progress not_scored unscored ungraded not_graded skip skipped todo tbd unknown error errored err "
    "timeout timed_out crash crashed cancelled canceled aborted incomplete unfinished invalid – — ? ⏳"
)
KNOWN_WORDS: dict[str, float] = {
    **dict.fromkeys(PASS_WORDS, 1.0),
    **dict.fromkeys(FAIL_WORDS, 0.0),
    **dict.fromkeys(MISSING_WORDS, math.nan),
}
# Past this share of unknown words, leaving them out would bend the scores too far.
MOST_UNKNOWN = 0.25
# Squares of larger scores overflow when summed.
LARGEST_SCORE = 1e100

NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?")
COMMA_DECIMAL = re.compile(r"[+-]?(\d*|\d{1,3}([. ]\d{3})+),\d+(e[+-]?\d+)?")
COMMA_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")
POINT_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}([. ]\d{3})+")
DECORATION = re.compile("\x1b\\[[0-9;]*m|[\ufe0e\ufe0f\u200b\ufeff*`]")


@dataclass(frozen=True, eq=False)
class Meanings:
    """For each label of a column: its number or NaN, and whether it was understood at all."""

    values: Floats
    unknown: Mask
    doubtful_number: str = ""


def read_scores(
    cells: Column, score_map: Sequence[str], place: str, notes: list[str], other: str = "score_column"
) -> Floats:
    """A number for each row, NaN where there is no score. What was left out goes into `notes`."""
    meanings = interpret(cells, score_map)
    if meanings.doubtful_number:
        raise InputError(
            f"In {place}, the comma in '{meanings.doubtful_number}' could mark decimals or thousands. "
            "Save the scores with a decimal point and no thousands separator."
        )
    missing = np.isnan(meanings.values)
    if missing.any():
        counts = np.bincount(cells.codes)
        scored = meanings.values[~missing]
        one_outcome = len(np.unique(scored)) == 1
        strange = dict(zip(cells.labels[meanings.unknown], counts[meanings.unknown].tolist(), strict=True))
        # A lone outcome beside an unknown word suggests that the word is the other outcome.
        if strange and (one_outcome or sum(strange.values()) > MOST_UNKNOWN * len(cells)):
            raise InputError(
                f"In {place}, the meaning of {listing(strange)} as a score is not known. Say what each means "
                f"with {flag('score_map', f'{next(iter(strange))[:40]}=0')}, using a number or 'missing', "
                f"or choose other scores with {flag(other)}."
            )
        left_out = dict(zip(cells.labels[missing], counts[missing].tolist(), strict=True))
        note = f"Left out {counted(sum(left_out.values()), 'missing score')}, not counted as fails: "
        note += f"{tally(left_out)}."
        if strange:
            note += f" If {listing(strange)} should count, give the value with {flag('score_map')}."
        elif one_outcome and scored[0] == 1 and "" in left_out:
            note += f" Every score is a pass: if blanks are fails, use {flag('score_map', 'blank=0')}."
        notes.append(note)
    return meanings.values[cells.codes]


def interpret(cells: Column, score_map: Sequence[str] = ()) -> Meanings:
    given = _given_words(score_map)
    if not given and (numbers := _plain_numbers(cells)) is not None:
        return numbers
    texts = [_bare(label) for label in cells.labels]
    spoken = [_word(text) for text in texts]
    known = KNOWN_WORDS | _words_in_context(set(spoken)) | given
    with_comma = [text.rstrip("% ") for text in texts if "," in text]
    decimal_comma = any(COMMA_DECIMAL.fullmatch(t) and not COMMA_THOUSANDS.fullmatch(t) for t in with_comma)
    doubtful = ""
    if not decimal_comma and not any(re.search(r"\d\.\d", text) for text in texts):
        doubtful = next((t for t in with_comma if COMMA_DECIMAL.fullmatch(t)), "")
    values = [
        known[word] if word in known else _number(text, decimal_comma)
        for text, word in zip(texts, spoken, strict=True)
    ]
    unknown = np.array([value is None for value in values], dtype=bool)
    return Meanings(np.array(values, dtype=float), unknown, doubtful)


def is_score(text: str) -> bool:
    bare = _bare(text)
    return _word(bare) in PASS_WORDS or _word(bare) in FAIL_WORDS or _number(bare, "," in bare) is not None


def _plain_numbers(cells: Column) -> Meanings | None:
    """The fast way, for a column of nothing but numbers and blanks."""
    labels = cells.labels.tolist()
    if "_" in "".join(labels):  # Python would read the id 12_5 as 125.
        return None
    try:
        values = np.array([float(label or "nan") for label in labels])
    except ValueError:
        return None
    unknown = np.abs(values) > LARGEST_SCORE
    return Meanings(np.where(unknown, np.nan, values), unknown)


def _bare(text: str) -> str:
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).replace("−", "-")
    return DECORATION.sub("", text).strip().casefold()


def _word(text: str) -> str:
    if text.startswith("#") or not text.strip("-. "):  # A spreadsheet's #N/A, or a dash.
        return "n/a" if text else ""
    if text[-1].isdigit():
        return text
    word = text.replace("_", " ").replace("-", " ").rstrip(".!")
    mark, _, rest = word.partition(" ")
    is_marked = mark in KNOWN_WORDS and not mark.isalpha()  # As in "✅ pass".
    return rest if is_marked and rest and rest in KNOWN_WORDS else word


def _words_in_context(present: set[str]) -> dict[str, float]:
    """P is a pass beside F but Inspect's half mark beside C or I, and x is a cross only beside a tick."""
    meanings = {}
    if present & {"c", "i"}:
        meanings["p"] = 0.5
    elif "f" in present:
        meanings["p"] = 1.0
    if present & PASS_WORDS and not present & FAIL_WORDS:
        meanings["x"] = 0.0
    return meanings


def _number(text: str, decimal_comma: bool) -> float | None:
    digits = text.removesuffix("%").rstrip()
    if decimal_comma and (COMMA_DECIMAL.fullmatch(digits) or POINT_THOUSANDS.fullmatch(digits)):
        digits = digits.replace(".", "").replace(" ", "").replace(",", ".")
    elif "," in digits and COMMA_THOUSANDS.fullmatch(digits):
        digits = digits.replace(",", "")
    if not NUMBER.fullmatch(digits) or abs(value := float(digits)) > LARGEST_SCORE:
        return None
    return value / 100 if text.endswith("%") else value


def _given_words(score_map: Sequence[str]) -> dict[str, float]:
    given = {}
    for entry in score_map:
        word, _, meaning = map(_bare, entry.rpartition("="))
        value = math.nan if meaning == "missing" else _number(meaning, decimal_comma=False)
        if not word or value is None:
            raise InputError(
                f"{flag('score_map')} has '{entry}'. Write a word, = and a number or 'missing', as in good=1."
            )
        given["" if word == "blank" else _word(word)] = value
    return given
