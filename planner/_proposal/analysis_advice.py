"""What a report says about the analysis to come."""

from collections.abc import Iterator

from .._study.describing import aim_of, size_of
from .._study.study import Study
from .._wording import reports as say
from .._wording.finding import Finding
from .blocks import Block, Bullets, Code, Paragraph

_COMPARE = "planner compare FILE... --from plan.toml"


def how_to_analyse(study: Study, test_advice: list[Finding]) -> Iterator[Block]:
    """`test_advice` is what the verdict says about the test."""
    if study.of_one_score:
        yield Paragraph(str(say.report_the_interval()))
        yield Code(_COMPARE)
        return
    yield Bullets(tuple(map(str, [*test_advice, say.analyse_once(), say.what_to_report(aim_of(study))])))
    yield Paragraph(str(say.what_to_keep(size_of(study))))
    yield Code(_COMPARE + " --baseline NAME" * (not study.decision.only_ranks))
