"""Views of a `Results` that are easy to compare with values worked out by hand."""

import pytest

from planner._reading import Question, notes_of, read_results


def cells(results):
    return {(row.model, row.item): (row.runs, row.mean) for row in results.scores.itertuples()}


def means(results):
    return results.scores.groupby("model", observed=True)["mean"].mean().to_dict()


def notes(results):
    return "\n".join(results.notes)


def kinds(results):
    return [note.values.get("note", note).kind for note in notes_of(results)]


def choices(source, **options):
    """The options of each reading that is offered."""
    with pytest.raises(Question) as asked:
        read_results(source, **options)
    return [choice.options for choice in asked.value.choices]
