"""What `compare` does with votes."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise
from typing import Any

from ..._reading import Results
from ..._wording import decisions
from ..._wording import votes as say
from ..auditing.ranks import ranks_of
from ..comparison import Context
from ..costs import costs_of
from ..deciding import Choice, leads_of
from ..rows import Recommendation
from .comparison import VoteComparison
from .rating import Rated, rate


def compare_votes(results: Results, arguments: Mapping[str, Any]) -> VoteComparison:
    """`arguments` are all the others of `compare`, by name."""
    keywords = dict(arguments)
    baseline, candidate, costs, all_pairs = map(keywords.pop, ("baseline", "candidate", "costs", "all_pairs"))
    rated = rate(results, baseline, candidate, keywords)
    analysis, judged, names = rated.analysis, rated.judged, [system.name for system in rated.models]
    prices = costs_of(results, analysis.systems, costs)
    choice = _choice(rated, prices)
    text = " ".join(map(str, choice.sentences))
    return VoteComparison(
        models=tuple(replace(system, cost_per_run=prices.get(system.name)) for system in rated.models),
        pairs=judged.pairs,
        differing_neighbours=tuple(pair for pair in pairwise(names) if pair in judged.ahead),
        resolution=None,
        notes=tuple(map(str, analysis.notes)),
        decision=Recommendation(choice.system, choice.basis, text, choice.more_items, choice.most_lost),
        ranks=ranks_of(names, judged.ahead),
        votes_needed=rated.separations,
        votes=int(rated.sizes.sum()),
        _context=Context(analysis, choice.sentences, bool(all_pairs), rated.sizes.size),
    )


def _choice(rated: Rated, prices: Mapping[str, float]) -> Choice:
    judged, (leader, *others) = rated.judged, (system.name for system in rated.models)
    rivals = [name for name in others if (leader, name) not in judged.ahead]
    runner_up = (rivals or others)[0]
    gap = say.RatingGap(*leads_of(judged, [(leader, runner_up)], rated.analysis)[0], graded=True)
    if not rivals:
        return Choice(leader, "score", (decisions.choose_best(leader, runner_up, gap, len(others) + 1),))
    tied = [leader, *rivals]
    tie = decisions.cannot_tell_apart(tied, gap, False)
    top = [each for each in rated.separations if (each.ahead, each.behind) == (leader, runner_up)]
    more = top[0].votes_between if top else None
    settling = [say.votes_would_tell(leader, runner_up, more)] * len(top)
    if not prices:
        return Choice(None, None, (tie, *settling), more)
    chosen = min(tied, key=prices.__getitem__)
    at_stake = leads_of(judged, [(name, chosen) for name in tied if name != chosen], rated.analysis)
    most_lost = max(0.0, *(lead.high or 0.0 for lead in at_stake))
    advice = decisions.choose_cheapest(chosen, prices[chosen], most_lost, True)
    return Choice(chosen, "cost", (tie, advice, *settling), more, most_lost)
