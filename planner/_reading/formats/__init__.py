"""The output of evaluation tools. Each module declares one, and cites where its rules come from."""

from . import (
    bfcl,
    deepeval,
    harbor,
    helm,
    inspect_ai,
    lm_eval,
    openai_evals,
    promptfoo,
    swe_bench,
    terminal_bench,
)
from .declaration import Format

JSON_FORMATS: tuple[Format, ...] = tuple(
    format
    for tool in (
        inspect_ai,
        lm_eval,
        promptfoo,
        deepeval,
        swe_bench,
        terminal_bench,
        harbor,
        helm,
        openai_evals,
        bfcl,
    )
    for format in tool.FORMATS
)
