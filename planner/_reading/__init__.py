"""Read result files: sources, then a known format or a plain table, then one layout, then long rows."""

from .bad_names import sounds_bad
from .files.inventory import files_of, is_own_output
from .limits import MAX_UPLOAD_BYTES
from .options import LIST_OPTIONS, READ_OPTIONS
from .preview import Preview, previews_of
from .question import Choice, Question
from .read import read_results
from .results import (
    Results,
    account_of,
    costs_in,
    item_labels_of,
    judge_scores_of,
    long_rows_of,
    missing_of,
    notes_of,
    predictions_of,
    prompt_scores_of,
    score_of,
    systems_with_numbers,
    votes_of,
    warnings_of,
    was_told_of_clusters,
)
from .rows.long import Score

__all__ = [
    "LIST_OPTIONS",
    "MAX_UPLOAD_BYTES",
    "READ_OPTIONS",
    "Choice",
    "Preview",
    "Question",
    "Results",
    "Score",
    "account_of",
    "costs_in",
    "files_of",
    "is_own_output",
    "item_labels_of",
    "judge_scores_of",
    "long_rows_of",
    "missing_of",
    "notes_of",
    "predictions_of",
    "previews_of",
    "prompt_scores_of",
    "read_results",
    "score_of",
    "sounds_bad",
    "systems_with_numbers",
    "votes_of",
    "warnings_of",
    "was_told_of_clusters",
]
