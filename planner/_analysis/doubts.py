"""What the reader noticed that bears on an answer."""

from dataclasses import replace

from .._reading import Results, notes_of, score_of, warnings_of
from .._wording import decisions as say
from .._wording.finding import Finding
from .._wording.reading.tables import errors_scored_worst
from .._wording.verdict import Verdict


def notes_like(results: Results, sentence: object) -> list[Finding]:
    """The reader's notes of one kind, without the names of their files."""
    notes = (note.values.get("note", note) for note in notes_of(results))
    return [note for note in notes if note.sentence is sentence]


def with_doubts_first(verdict: Verdict, results: Results, lower_is_better: bool) -> Verdict:
    """The reader goes by the score's name. If that misled it, the score it took for the worst is the best."""
    doubts = warnings_of(results)
    if score_of(results).seems_bad != lower_is_better:
        doubts += [say.errors_flatter(**note.values) for note in notes_like(results, errors_scored_worst)]
    meaning, *details = *doubts, *filter(None, [verdict.meaning]), *verdict.details
    notes = tuple(note for note in verdict.notes if note not in doubts)
    return replace(verdict, meaning=meaning, details=tuple(details), notes=notes)
