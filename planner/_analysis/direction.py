"""Whether a higher score is better, and how that is known."""

from typing import Literal, NamedTuple

from .._reading import Score, sounds_bad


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


def direction_of(score: Score, given: bool | None) -> Direction:
    if given is not None:
        return Direction(given, "given", score.name)
    if score.lower_is_better is not None:
        return Direction(score.lower_is_better, "stated", score.name)
    return Direction(False, "doubtful" if sounds_bad(score.name) else "assumed", score.name)
