"""What `compare` returns."""

from dataclasses import asdict, dataclass, field
from typing import Any

from .._proposal.exporting import Exportable
from .._proposal.sheet import Sheet
from .._wording import comparisons as say
from .._wording.finding import verbatim
from .._wording.names import KEYWORDS, Names
from .comparison_sheets import gaps_sheet, scores_sheet
from .resolution import Resolution
from .rows import PairResult, SystemResult
from .settling import Analysis


@dataclass(frozen=True)
class Comparison(Exportable):
    """Systems from best to worst, the gaps between them, and the set's resolution. It saves like a table."""

    models: tuple[SystemResult, ...]
    pairs: tuple[PairResult, ...]
    differing_neighbours: tuple[tuple[str, str], ...]  # (higher, next below) that differ significantly
    resolution: Resolution | None
    notes: tuple[str, ...]
    _analysis: Analysis = field(repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data, as `planner compare --json` prints it."""
        resolution = self.resolution and {
            name: list(value) if isinstance(value, tuple) else value
            for name, value in vars(self.resolution).items()
        }
        return {
            "models": [asdict(system) for system in self.models],
            "pairs": [asdict(pair) for pair in self.pairs],
            "differing_neighbours": [list(pair) for pair in self.differing_neighbours],
            "resolution": resolution,
            "notes": list(self.notes),
        }

    def _sheets(self, names: Names = KEYWORDS) -> list[Sheet]:
        analysis = self._analysis
        as_found = tuple(map(str, analysis.notes)) == self.notes  # `dataclasses.replace` may have set others
        notes = analysis.notes if as_found else tuple(map(verbatim, self.notes))
        if not self.pairs:
            return [scores_sheet(self.models, analysis, notes, names)]
        tiers = say.about_tiers(), say.neighbours(self.differing_neighbours)
        return [
            scores_sheet(self.models, analysis, tiers, names),
            gaps_sheet(self.pairs, self.resolution, analysis, notes, names),
        ]
