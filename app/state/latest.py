"""Work off the event loop, of which only the latest matters."""

from collections.abc import Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from threading import Lock
from typing import Any, TypeAlias, TypeVar

T = TypeVar("T")
# Runs a function on the event loop, from any thread.
Deliver: TypeAlias = Callable[[Callable[[], None]], None]

# Apart, so that no verdict waits behind a map, an upload or a simulation.
QUICK = ThreadPoolExecutor(4, "planner-quick")
SLOW = ThreadPoolExecutor(4, "planner-slow")


class Latest:
    """Does one job at a time. Of those that arrive meanwhile, only the last is done."""

    def __init__(self, executor: Executor, deliver: Deliver) -> None:
        self._executor, self._deliver = executor, deliver
        self._starting = Lock()  # Bokeh 3.10 and Jupyter can handle events off the loop
        self._running = False
        self._waiting: tuple[Callable[[], Any], Callable[[Future[Any]], None]] | None = None

    @property
    def superseded(self) -> bool:
        """Whether a newer job is waiting."""
        return self._waiting is not None

    def submit(self, work: Callable[[], T], finish: Callable[[Future[T]], None]) -> None:
        """Call this on the event loop; `finish` is called there too."""
        with self._starting:
            self._waiting = (work, finish)
        self._start()

    def _start(self) -> None:
        with self._starting:
            if self._running or self._waiting is None:
                return
            (work, finish), self._waiting, self._running = self._waiting, None, True
        future = self._executor.submit(work)

        def done() -> None:
            try:
                finish(future)
            finally:
                self._running = False
                self._start()

        future.add_done_callback(lambda _: self._deliver(done))
