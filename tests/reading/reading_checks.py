"""Views of a `Results` that are easy to compare with values worked out by hand."""


def cells(results):
    return {(row.model, row.item): (row.runs, row.mean) for row in results.scores.itertuples()}


def means(results):
    return results.scores.groupby("model", observed=True)["mean"].mean().to_dict()


def notes(results):
    return "\n".join(results.notes)
