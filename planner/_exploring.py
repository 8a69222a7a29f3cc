"""The way into the app from a notebook."""

import importlib
from typing import Any

from ._planning.plan import Interval, Plan


def explore(plan: Plan | Interval | None = None) -> Any:
    """The planner, live, starting from this plan. Leave it as the last line of a notebook cell.

    It is a Panel component, whose `plan` attribute is the answer on show.
    """
    # By name, because type checkers cannot follow app/ to planner.app.
    return importlib.import_module("planner.app.notebook").Explorer(plan)
