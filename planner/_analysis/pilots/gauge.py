"""The pilot of any two of some systems, by their measure, and with their prompts or their judge."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ..._errors import InputError
from ..._inputs.pilot import Pilot
from ..._reading import Results, judge_scores_of, prompt_scores_of
from ..._wording import pilots as say
from ..._wording.compared_judge import columns_swapped
from .. import pairing
from ..measures import measured
from ..measures.passes import Passes
from ..pairing import System
from .judges import judged_by_item, with_judge
from .pair_estimates import pilot_of
from .prompts import pilot_over_prompts, tables_of

_SWAPPED_FROM = 1.2  # people's scores for each of the judge's; under this, the judge just failed on a few


class PairGauge:
    def __init__(self, results: Results, measure: str | None, names: Sequence[str]) -> None:
        self._measured = measured(results, measure, names)
        self.results, self.notes = self._measured.results, list(self._measured.notes)
        self.systems, self.graded = pairing.systems_of(self.results, names), self.results.graded
        self._runs: dict[str, float] = {}
        if isinstance(self._measured, Passes):
            # An item's runs make one score, whose noise at another number of runs the pilot cannot tell.
            self._runs = {each.name: float(each.runs.mean()) for each in pairing.systems_of(results, names)}
            self.graded = any(each.runs.max() > 1 for each in self.systems)
            self.systems = [
                each._replace(runs=np.ones_like(each.runs), sum_squares=np.zeros_like(each.runs))
                for each in self.systems
            ]
        by_prompt, judged = prompt_scores_of(results), judge_scores_of(results)
        if by_prompt is not None and judged is not None:
            raise InputError(say.prompts_with_judge())
        if judged is not None and len(results.scores) > _SWAPPED_FROM * len(judged):
            raise InputError(columns_swapped(len(results.scores), len(judged)))
        self._tables = None if by_prompt is None else tables_of(by_prompt)
        self._judged = None if judged is None else judged_by_item(judged)

    def pilot(self, first: System, second: System, among: NDArray[np.bool_] | bool = True) -> Pilot | None:
        """On the items that these two have here, which are the same and lie `among` those of a stratum.

        None if they have too few under the same prompt.
        """
        if self._tables is None:
            pilot = pilot_of(first, second, self.graded)
        elif (found := pilot_over_prompts((first, second), self._tables, self.graded)) is None:
            return None
        else:
            pilot = found
        if self._judged is not None:
            pilot = with_judge(pilot, (first, second), self._judged, among)
        if self._runs:
            pilot = replace(pilot, runs=(self._runs[first.name] + self._runs[second.name]) / 2)
        by = self._measured
        return replace(pilot, measure=by.measure, positive_share=by.positive_share, step=by.step)
