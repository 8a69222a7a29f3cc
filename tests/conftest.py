import os
import sys

import pytest
from hypothesis import HealthCheck, settings

from planner._cli import main

# The tests run in parallel, so threads for linear algebra would only wait on one another.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """The command, in an empty folder. Returns its exit status, output and errors."""
    monkeypatch.chdir(tmp_path)

    def run(*words):
        monkeypatch.setattr(sys, "argv", ["planner", *map(str, words)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code, *capsys.readouterr()

    return run
