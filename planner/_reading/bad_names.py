"""Whether a score's name suggests that it counts something bad."""

import re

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


def sounds_bad(name: str) -> bool:
    words = re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())
    bad = [word for word in words if _BAD_WORDS.fullmatch(word) and not re.search("less(ness)?$|free$", word)]
    return bool(bad) and _NEGATIONS.isdisjoint(words)
