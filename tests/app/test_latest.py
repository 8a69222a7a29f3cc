import queue
import threading
from concurrent.futures import ThreadPoolExecutor

from planner.app.state.latest import Latest


def test_work_that_was_overtaken_while_waiting_is_skipped():
    loop, release, finished = queue.Queue(), threading.Event(), []
    with ThreadPoolExecutor(4) as executor:
        latest = Latest(executor, loop.put)
        latest.submit(lambda: release.wait(60) and 0, lambda done: finished.append(done.result()))
        for value in (1, 2, 3):
            latest.submit(lambda value=value: value, lambda done: finished.append(done.result()))
        assert latest.superseded
        release.set()
        loop.get(timeout=60)()
        loop.get(timeout=60)()
    assert finished == [0, 3]
    assert loop.empty()
