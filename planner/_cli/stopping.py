"""How a command ends when it has no answer. Only "no size will do", and a failed gate, exit with 1."""

import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

import click

from .._errors import InputError, Unreachable
from .._wording.names import FLAGS
from .output import show

OUT_OF_REACH, CANNOT_DO, DEFECT = 1, 2, 70
INTERRUPTED, PIPE_CLOSED = 130, 141  # as a shell reports those signals


@contextmanager
def clear_endings() -> Iterator[None]:
    try:
        yield
    except (click.ClickException, click.exceptions.Exit):
        raise
    except Unreachable as error:
        _stop(f"Out of reach: {error.finding.text(FLAGS)}", OUT_OF_REACH)
    except InputError as error:
        _stop(f"Error: {error.finding.text(FLAGS)}", CANNOT_DO)
    except MemoryError:
        _stop("Error: Out of memory. Give fewer or smaller files, or use a machine with more.", CANNOT_DO)
    except KeyboardInterrupt:
        _stop("Stopped.", INTERRUPTED)
    except BrokenPipeError:  # such as `head`, which has read all that it wants
        sys.exit(PIPE_CLOSED)
    except OSError as error:
        subject = error.filename or "The answer could not be printed"
        _stop(f"Error: {subject}: {error.strerror or error}. Fix that, and run it again.", CANNOT_DO)
    except Exception:
        _stop(f"{traceback.format_exc()}This is a defect in eval-planner.", DEFECT)
    finally:
        for stream in filter(None, (sys.stdout, sys.stderr)):
            try:
                stream.flush()
            except OSError:  # Python would try again on leaving, with a traceback and a status of its own
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _stop(message: str, status: int) -> NoReturn:
    show(message, to_errors=True)
    sys.exit(status)
