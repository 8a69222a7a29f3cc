"""Check a plan by simulation."""

from concurrent.futures import Future

from planner._errors import InputError
from planner._planning.plan import Plan
from planner._planning.simulation import Simulation, simulate
from planner._wording.conflicts import too_many_draws

from ..state.outcome import explain
from ..state.session import Paint, Session
from ..widgets.buttons import button_row, press
from ..widgets.component import Announcement, markup, tag
from ..widgets.task import Progress, Task
from .base import PlanView

_TRIALS = 10_000
_START = "Check by simulation"
_INTRODUCTION = (
    f"Draw {_TRIALS:,} whole evals from these inputs, run the planned test on each, and count the successes. "
    "This checks the planner's arithmetic. It cannot check that the inputs are true of your systems."
)


class SimulationView(PlanView):
    title = "Simulate"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._task, self._result = Task(session), Announcement()
        self._button = press(_START, lambda: self._start() if self._button.label == _START else self._reset())
        self._plan: Plan | None = None
        self.arrange(markup(tag("p", _INTRODUCTION)), button_row(self._button), self._task.bar, self._result)
        session.on_new_plan.append(self._reset)

    def prepare_plan(self, plan: Plan) -> Paint:
        def paint() -> None:
            if plan is not self._plan:
                self._plan = plan
                self._reset()

        return paint

    def _reset(self) -> None:
        self._task.stop()
        self._result.html = ""
        self._button.label = _START

    def _start(self) -> None:
        plan = self._plan
        assert plan is not None
        self._result.html = ""
        self._button.label = "Stop"
        self._task.start("Simulating evals", lambda progress: _simulated(plan, progress), self._finish)

    def _finish(self, done: Future[Simulation]) -> None:
        self._reset()
        try:
            self._result.html = tag("p", str(done.result()), "result")
        except Exception as error:
            self._result.html = tag("p", explain(error), "problem")


def _simulated(plan: Plan, progress: Progress) -> Simulation:
    """The app has no control for trials, so a very large design gets as many as the limit allows."""
    try:
        return simulate(plan, _TRIALS, progress=progress)
    except InputError as error:
        if error.finding.sentence is not too_many_draws:
            raise
        trials = int(error.finding.values["limit"] // error.finding.values["draws"])
    if not trials:
        raise InputError("This design is too large to simulate. Try it with fewer items or runs.")
    return simulate(plan, trials, progress=progress)
