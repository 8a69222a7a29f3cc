"""The terms that a document explains where they first appear."""

import re
from collections.abc import Iterator

# What a term looks like in running text, and what it means.
_TERMS = {
    r"\d points?": "A point is one percentage point of the score.",
    r"clusters?": "A cluster is a group of related items, such as variations of one ticket.",
    r"strat(?:um|a)": "Strata are kinds of item, each sampled apart and counted by its weight.",
    r"PPI": (
        "PPI++ uses people's labels to remove the judge's bias, "
        "and the judge's scores to narrow the interval."
    ),
    r"random effects": (
        "As random effects, these prompts and items stand for all that might have been written."
    ),
    r"baseline": "The baseline is the system in use, and a candidate one that might replace it.",
    r"margin(?! of error)": "The margin is the largest loss of score that we could live with.",
    r"power": "Power is the chance that the eval finds what is really there.",
    r"discordan\w+": "Discordance is the share of items that one system passes and the other fails.",
    r"flip rate": "The flip rate is how often two runs of one system on one item disagree.",
    r"ICC": "The ICC says how alike the items of a cluster are, from 0 (unrelated) to 1 (copies).",
    r"SD": "An SD, or standard deviation, is the usual distance of a value from the mean.",
    r"CV": "The CV is the SD of the clusters' sizes over their mean.",
    r"significant": "Significant means too clear to be put down to chance.",
    r"alpha": "Alpha is the chance of a false alarm: of finding something that is not there.",
    r"assurance": "Assurance is the chance that the plan is large enough, given how little is known.",
    r"Holm\w*": "Holm's method keeps false alarms as rare over several comparisons as over one.",
    r"interval": "An interval is the range of true values that fit the results.",
}


class Glossary:
    def __init__(self) -> None:
        self._unexplained = dict(_TERMS)

    def new_in(self, text: str) -> Iterator[str]:
        for pattern in list(self._unexplained):
            if re.search(rf"(?<![a-z]){pattern}\b", text, re.IGNORECASE if pattern.islower() else 0):
                yield self._unexplained.pop(pattern)
