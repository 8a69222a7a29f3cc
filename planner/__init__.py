"""Sample size and power for model evaluations.

The names in `__all__` are the whole public interface, and keep working in every later release.
"""

import importlib as _importlib
import typing as _typing

from ._errors import InputError, Unreachable
from ._version import VERSION as __version__

if _typing.TYPE_CHECKING:
    from ._analysis.auditing.audit import Audit
    from ._analysis.auditing.audits import audit
    from ._analysis.comparing import compare
    from ._analysis.comparison import Comparison
    from ._analysis.gate_result import Gate
    from ._analysis.gating import gate
    from ._analysis.looks import Look, next_batch
    from ._analysis.pilots.estimating import estimate
    from ._exploring import explore
    from ._inputs.pilot import Pilot
    from ._planning.plan import Interval, Plan
    from ._planning.plan_file import load
    from ._planning.questions import (
        cheapest,
        clusters_needed,
        detectable_gap,
        interval,
        items_for_precision,
        items_needed,
        power,
        prompts_needed,
        runs_needed,
    )
    from ._planning.simulation import Simulation, simulate
    from ._proposal.reports import report
    from ._proposal.tables import Table, table
    from ._reading import Results, read_results

__all__ = [
    "Audit",
    "Comparison",
    "Gate",
    "InputError",
    "Interval",
    "Look",
    "Pilot",
    "Plan",
    "Results",
    "Simulation",
    "Table",
    "Unreachable",
    "__version__",
    "audit",
    "cheapest",
    "clusters_needed",
    "compare",
    "detectable_gap",
    "estimate",
    "explore",
    "gate",
    "interval",
    "items_for_precision",
    "items_needed",
    "load",
    "next_batch",
    "power",
    "prompts_needed",
    "read_results",
    "report",
    "runs_needed",
    "simulate",
    "table",
]

# Loaded on first use, so that a planning question never waits for pandas or Matplotlib.
_HOMES = {
    "Audit": "_analysis.auditing.audit",
    "Comparison": "_analysis.comparison",
    "Gate": "_analysis.gate_result",
    "Interval": "_planning.plan",
    "Look": "_analysis.looks",
    "Pilot": "_inputs.pilot",
    "Plan": "_planning.plan",
    "Results": "_reading",
    "Simulation": "_planning.simulation",
    "Table": "_proposal.tables",
    "audit": "_analysis.auditing.audits",
    "compare": "_analysis.comparing",
    "estimate": "_analysis.pilots.estimating",
    "explore": "_exploring",
    "gate": "_analysis.gating",
    "load": "_planning.plan_file",
    "next_batch": "_analysis.looks",
    "read_results": "_reading",
    "report": "_proposal.reports",
    "simulate": "_planning.simulation",
    "table": "_proposal.tables",
}

if not _typing.TYPE_CHECKING:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'planner' has no attribute {name!r}")
        home = _importlib.import_module(f".{_HOMES.get(name, '_planning.questions')}", __name__)
        globals()[name] = getattr(home, name)
        return globals()[name]

    def __dir__():
        return list(__all__)
