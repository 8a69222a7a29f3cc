"""One tab's snapshot, and the loop from an edit to a fresh answer."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import ExitStack

from planner._study.batches import Taken

from .draft import Draft
from .latest import QUICK, Deliver, Latest
from .outcome import Outcome, outcome_of
from .snapshot import Snapshot

Paint = Callable[[], None]
# Prepares a change to the page on a worker thread, and returns the function that makes it.
Painter = Callable[[Outcome], Paint]


class Session:
    def __init__(self, snapshot: Snapshot, notices: Sequence[str], deliver: Deliver) -> None:
        self.snapshot = snapshot
        self.notices = list(notices)  # what loading this plan had to say
        self.deliver = deliver
        self.taken: tuple[Taken, ...] = ()  # the looks recorded under a plan with batches
        self.dark = False
        self.address = ""  # of the app, as its links should give it
        self.closing = ExitStack()  # what to clear away when the tab has closed
        self.outcome = outcome_of(snapshot.draft)
        self.on_new_plan: list[Callable[[], None]] = []  # for work to stop, even in a view that is hidden
        self.on_step: list[Callable[[Snapshot], None]] = []  # called with what Back should return to
        self._answers = Latest(QUICK, deliver)
        self._start_painting: Callable[[], Painter] | None = None

    @property
    def draft(self) -> Draft:
        return self.snapshot.draft

    def paint_with(self, start_painting: Callable[[], Painter]) -> None:
        """`start_painting` is called at each change, and can note the state of the page at that moment."""
        self._start_painting = start_painting
        start_painting()(self.outcome)()

    def change(self, draft: Draft) -> None:
        self.show(self.snapshot._replace(draft=draft))

    def step(self, draft: Draft, notices: Sequence[str] = ()) -> None:
        """A change that replaces what the user had, and that Back therefore undoes."""
        before = self.snapshot
        self.show(before._replace(draft=draft), notices)
        if draft != before.draft:
            for callback in self.on_step:
                callback(before)

    def say(self, *notices: str) -> None:
        self.show(self.snapshot, notices)

    def show(self, snapshot: Snapshot, notices: Sequence[str] | None = None) -> None:
        self.snapshot = snapshot
        self.notices = self.notices if notices is None else list(notices)
        self.refresh()

    def refresh(self) -> None:
        assert self._start_painting is not None
        draft, known, painter = self.draft, self.outcome, self._start_painting()

        def work() -> tuple[Outcome, Paint]:
            outcome = known if known.draft is draft else outcome_of(draft)
            return outcome, painter(outcome)

        def finish(future: Future[tuple[Outcome, Paint]]) -> None:
            outcome, paint = future.result()
            if outcome.draft is not self.outcome.draft:
                for callback in self.on_new_plan:
                    callback()
            self.outcome = outcome
            paint()

        self._answers.submit(work, finish)
