"""Check a plan by simulation."""

from concurrent.futures import Future

from planner._planning.plan import Plan
from planner._planning.simulation import Simulation, simulate

from ..state.outcome import explain
from ..state.session import Paint, Session
from ..widgets.buttons import Buttons, Press
from ..widgets.component import Announcement, markup, tag
from ..widgets.task import Task
from .base import PlanView

_TRIALS = 10_000
_INTRODUCTION = (
    f"Draw {_TRIALS:,} whole evals from these inputs, run the planned test on each, and count the successes. "
    "This checks the planner's arithmetic. It cannot check that the inputs are true of your systems."
)


class SimulationView(PlanView):
    title = "Simulate"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._task, self._buttons, self._result = Task(session), Buttons(session), Announcement()
        self._plan: Plan | None = None
        self.arrange(markup(tag("p", _INTRODUCTION)), self._buttons, self._task.bar, self._result)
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
        self._buttons.offer(Press("Check by simulation", self._start))

    def _start(self) -> None:
        plan = self._plan
        assert plan is not None
        self._result.html = ""
        self._buttons.offer(Press("Stop", self._reset))
        self._task.start(
            "Simulating evals", lambda progress: simulate(plan, _TRIALS, progress=progress), self._finish
        )

    def _finish(self, done: Future[Simulation]) -> None:
        self._reset()
        try:
            self._result.html = tag("p", str(done.result()), "result")
        except Exception as error:
            self._result.html = tag("p", explain(error), "problem")
