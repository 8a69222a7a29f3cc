"""What `compare` returns for votes."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from ..._proposal.blocks import Block, Bullets, Chart, Heading, Paragraph
from ..._proposal.sheet import Sheet
from ..._wording import votes as say
from ..._wording.finding import Finding
from ..._wording.names import KEYWORDS, Names
from ..analysis import Analysis
from ..comparison import Comparison, notes_in, pairs_that_matter
from ..rows import PairResult
from .separating import Separation
from .sheets import gaps_sheet, ratings_sheet, separating_sheets


@dataclass(frozen=True, kw_only=True)
class VoteComparison(Comparison):
    """Each model's `mean` is its rating on the Elo scale, and `items` counts votes."""

    ranks: dict[str, tuple[int, int]]  # the best and the worst, which hold all at once
    votes_needed: tuple[Separation, ...]
    votes: int

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data, as `planner compare --json` prints it."""
        return super().to_dict() | {
            "scale": str(say.about_scale()),
            "ranks": {name: list(span) for name, span in self.ranks.items()},
            "votes_needed": list(map(asdict, self.votes_needed)),
            "votes": self.votes,
        }

    def _lead(self, names: Names = KEYWORDS, advise: bool = True) -> list[str]:
        return [" ".join(each.text(names) for each in self._context.sentences), say.about_scale().text(names)]

    def _tables(self, names: Names, pairs: tuple[PairResult, ...]) -> list[Sheet]:
        return self._laid_out(pairs, self._context.analysis, notes_in(self), names)

    def _laid_out(
        self, pairs: Sequence[PairResult], analysis: Analysis, notes: Sequence[Finding], names: Names
    ) -> list[Sheet]:
        return [
            ratings_sheet(self.models, self.ranks, analysis, notes, names),
            gaps_sheet(pairs, len(self.pairs), analysis, names),
            *separating_sheets(self.votes_needed, analysis, names),
        ]

    def _charts(self) -> list[Chart]:
        from ..auditing.picture import ranks_chart  # Matplotlib is slow to load

        return [ranks_chart(self.ranks, self._context.analysis.score_alpha)]

    def _report(self, names: Names = KEYWORDS) -> list[Block]:
        analysis, (decision, scale) = self._context.analysis, self._lead(names)
        methods = say.methods(self.votes, self._context.clusters), say.how_tested(analysis.decision.alpha)
        return [
            Heading((analysis.title or "").strip() or "Evaluation result", 1),
            Heading("Recommendation"),
            Paragraph(scale, lead=decision),
            *self._charts(),
            Heading("Results"),
            *self._laid_out(pairs_that_matter(self), replace(analysis, title=None), (), names),
            Heading("Caveats"),
            Bullets((*(note.text(names) for note in notes_in(self)), say.SCOPE)),
            Heading("Methods"),
            Paragraph(" ".join(map(str, methods))),
        ]
