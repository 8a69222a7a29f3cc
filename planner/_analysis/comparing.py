"""The planned analysis, run on real results."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise

from .._planning.plan import Plan
from .._reading import Results, votes_of
from .._wording import decisions
from . import pairing
from .analysis import Analysis
from .comparison import Comparison, Context
from .costs import costs_of
from .deciding import Choice, decide
from .designs.account import Outcome
from .examining import examine
from .judging import Judged
from .looks import Look
from .measures.strays import strays_of, with_strays
from .missing import Missing, surviving
from .resolution import resolution_of
from .rows import Recommendation
from .scoring import system_result
from .votes.comparing import compare_votes

_NOT_OF_THE_TEST = ("plan", "baseline", "candidate", "costs", "all_pairs")


def compare(
    results: Results,
    plan: Plan | None = None,
    baseline: str | None = None,
    *,
    candidate: str | None = None,
    alpha: float | None = None,
    sides: int | None = None,
    target_power: float | None = None,
    test: str | None = None,
    models: int | None = None,
    comparisons: str | None = None,
    goal: str | None = None,
    margin: float | None = None,
    paired: bool | None = None,
    label_error: float | None = None,
    grader_error: float | None = None,
    title: str | None = None,
    lower_is_better: bool | None = None,
    costs: Mapping[str, float] | None = None,
    all_pairs: bool = False,
    weights: Mapping[str, float] | None = None,
    fresh: str | None = None,
    measure: str | None = None,
) -> Comparison:
    """Say which system to choose, allowing for clusters, runs and the number of comparisons (Holm).

    The decision keywords mean what they do in planning. They come from `plan` unless given here. A one-sided
    test takes its direction from the plan or from `baseline`. `candidate` limits the comparison to one pair.
    `costs` maps each system to its cost per run. `all_pairs` shows every pair, not just those that matter.

    `weights` maps strata to their weights in the overall score; without it they are the plan's, or else each
    stratum's share of the items. `fresh` names a stratum that no system can have been trained on, to check
    the others against. `measure` is "mean", "f1", "macro-f1", "auc", "pass@K" or "pass^K"; without it, it is
    that of the plan's pilot, or the mean. `test` may also be "permutation".
    """
    arguments = dict(locals())
    if votes_of(pairing.require_results(arguments.pop("results"))) is not None:
        return compare_votes(results, arguments)
    keywords = {name: value for name, value in arguments.items() if name not in _NOT_OF_THE_TEST}
    analysis, look, judged, missing, notes, oddity = examine(results, plan, baseline, candidate, keywords)
    prices, tiers, tested = costs_of(results, analysis.systems, costs), judged.tiers(), judged.tested
    choice = _choice(judged, missing, prices, analysis, look)
    account = analysis.design.account(Outcome(judged, missing, choice.system), analysis)
    sentences = (*filter(None, [oddity]), *choice.sentences, *account.warnings)
    notes += account.notes
    return Comparison(
        models=tuple(
            system_result(each, tiers[each.name], analysis, missing.shares[each.name], prices.get(each.name))
            for each in judged.ranked
        ),
        pairs=surviving(judged, missing.as_fails),
        differing_neighbours=tuple(pair for pair in pairwise(tiers) if pair in judged.ahead),
        resolution=resolution_of(results, judged.ranked, list(tested.values()), analysis) if tested else None,
        notes=tuple(map(str, notes)),
        decision=Recommendation(
            choice.system, choice.basis, " ".join(map(str, sentences)), choice.more_items, choice.most_lost
        ),
        _context=Context(
            replace(analysis, notes=notes),
            sentences,
            bool(all_pairs),
            max(map(pairing.cluster_count, judged.ranked)),
            account,
        ),
        **account.results,
    )


def _choice(
    judged: Judged, missing: Missing, prices: Mapping[str, float], analysis: Analysis, look: Look | None
) -> Choice:
    if look is not None and look.action == "continue":
        return Choice(
            None, None, (decisions.not_finished(look.items - look.labelled),), look.items - look.labelled
        )
    choice = decide(judged, prices, analysis if look is None else replace(analysis, plan=None))
    if look is not None:  # an eval in batches that has stopped takes no more items
        choice = choice._replace(
            more_items=None,
            sentences=tuple(each for each in choice.sentences if each.sentence is not decisions.would_tell),
        )
    if missing.as_fails is None:
        return choice
    otherwise, falls = (
        decide(missing.as_fails, prices, analysis),
        surviving(judged, missing.as_fails) != judged.pairs,
    )
    in_doubt = analysis.direction.in_doubt and missing.as_fails.ahead != judged.ahead
    if otherwise.system == choice.system and not (in_doubt or (falls and choice.system is None)):
        return choice
    shares = with_strays(missing.shares, strays_of(analysis.design.measured, analysis.systems))
    warning = decisions.missing_decides(
        shares, analysis.design.measured.fail, choice.system, otherwise.system
    )
    asked = (each for each in choice.sentences if each.sentence is decisions.which_way)
    return Choice(None, None, (warning, *asked))
