"""What people call each kind of column. Earlier names win over later ones."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence


def _names(text: str) -> tuple[str, ...]:
    return tuple(text.split())


MODEL = _names(
    "model modelname modelid system systemname systemid llm agent agentname provider variant candidate "
    "method checkpoint engine arm config configuration experiment condition modell modele modelo"
)
ITEM = _names(
    "item itemid questionid qid problemid instanceid exampleid testcaseid caseid testid taskid docid "
    "promptid queryid sampleid id uid itemname itemno questionno questionnumber questionidx problemidx "
    "question problem instance example testcase case test task sample doc prompt query input idx index"
)
# Counts of passes when a column of attempts is beside them.
PASSES = _names("passes npasses numpasses npass npassed numpassed passcount ncorrect numcorrect successes")
SCORE = (
    *_names(
        "score correct iscorrect passed pass passfail success issuccess resolved solved exactmatch em acc "
        "accuracy result outcome verdict grade reward rating f1 pass1 passat1 passrate scores points value "
        "status"
    ),
    *PASSES,
)
ATTEMPTS = _names(
    "runs nruns numruns attempts nattempts numattempts trials ntrials numtrials samples nsamples numsamples "
    "epochs repeats tries outof total ntotal n"
)
RUN = _names(
    "run runid runno runnumber runidx runindex epoch repeat repeatindex repetition rep replicate trial "
    "trialid attempt seed rollout iteration sampleidx sampleindex"
)
CLUSTER = _names("cluster clusterid clustername passageid passage groupid group")
TASK = _names("task taskname benchmark dataset suite subset subject category split")
# Too loose to outrank several other columns of scores.
VAGUE_SCORE = _names("status points value grade rating")
METRIC = _names("metric metricname measure")
SCORER = _names("scorer scorername")
FILTER = _names("filter")
KNOWN = frozenset((*MODEL, *ITEM, *SCORE, *ATTEMPTS, *RUN, *CLUSTER))

# Last words of numeric columns that describe an item or sum up a row, and so are not systems.
NOT_A_SYSTEM = frozenset(
    _names(
        "prediction pred output response choice status points grade id idx index no "
        "number row price cost usd eur token tokens latency ms sec seconds time duration "
        "length len count difficulty level weight year date timestamp temperature total sum mean average avg "
        "median std sd diff difference delta gap agree agreement gold target label answer expected truth"
    )
)


def plain(header: str) -> str:
    """'Item ID', 'item_id' and 'itemId' are the same name, and so are 'Score (%)' and 'score'."""
    bare = re.sub(r"(?<=\S)\s*[(\[][^()\[\]]*[)\]]$", "", header)
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", bare).casefold())


def words(header: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header).casefold())


def matching(headers: Iterable[str], names: Sequence[str]) -> list[str]:
    """The headers that have one of the names, best first. A nested field goes by either end of its path."""
    ranks = {}
    for header in headers:
        path = header.split(".")
        spellings = [header, path[-1], path[0]] if names is SCORE else [header, path[-1]]
        for nested, spelling in enumerate(map(plain, spellings)):
            if spelling in names:
                ranks[header] = (nested, names.index(spelling))
                break
    return sorted(ranks, key=ranks.__getitem__)
