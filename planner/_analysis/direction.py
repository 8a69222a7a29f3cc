"""Whether a higher score is better, and how that is known."""

import re
from typing import Literal, NamedTuple

from .._reading import Score

# Words that name something bad, whole or as the start of a word.
_BAD_WORDS = re.compile(
    r"(harm|toxic|error|loss|latenc|fail|wrong|incorrect|inaccura|halluc|refus|violat|unsafe|jailbr|attack|"
    r"perplex|mistake|defect|crash|timeout|regress|leak|offens|bias|risk|penalt|distance|duration|elapsed|"
    r"runtime|cost|price|misclass|contradict|unfaithful|insecur|vulnerab)\w*|"
    r"wer|cer|ter|mse|mae|rmse|mape|nll|ppl|bpb|ece|brier|asr|fpr|fnr|err|errs|bugs?|hate|time|seconds|secs|ms"
)
_NEGATIONS = {
    "no",
    "not",
    "non",
    "without",
    "free",
    "resistant",
    "resistance",
    "resisted",
    "blocked",
    "avoided",
}


class Direction(NamedTuple):
    lower_is_better: bool
    source: Literal["given", "stated", "assumed", "doubtful"]  # "stated" is by the files
    score: str  # its name, if it has one

    @property
    def in_doubt(self) -> bool:
        return self.source == "doubtful"

    @property
    def sign(self) -> int:
        return -1 if self.lower_is_better else 1


def sounds_bad(name: str) -> bool:
    words = re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())
    bad = [word for word in words if _BAD_WORDS.fullmatch(word) and not re.search("less(ness)?$|free$", word)]
    return bool(bad) and _NEGATIONS.isdisjoint(words)


def direction_of(score: Score, given: bool | None) -> Direction:
    if given is not None:
        return Direction(given, "given", score.name)
    if score.lower_is_better is not None:
        return Direction(score.lower_is_better, "stated", score.name)
    return Direction(False, "doubtful" if sounds_bad(score.name) else "assumed", score.name)
