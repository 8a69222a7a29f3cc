"""What a report says about the analysis to come."""

from collections.abc import Iterator

from .._study.batches import has_looks
from .._study.describing import aim_of, size_of
from .._study.study import Study
from .._wording import reports as say
from .._wording.finding import Finding
from .._wording.looks import look_only_so
from .blocks import Block, Bullets, Code, Paragraph

_COMPARE = "planner compare FILE... --from plan.toml"
_NEXT = "planner next plan.toml FILE..."


def how_to_analyse(study: Study, test_advice: list[Finding]) -> Iterator[Block]:
    """`test_advice` is what the verdict says about the test."""
    if study.of_one_score:
        yield Paragraph(str(say.report_the_interval()))
        yield Code(_COMPARE)
        return
    when = look_only_so() if has_looks(study) else say.analyse_once()
    yield Bullets(tuple(map(str, [*test_advice, when, say.what_to_report(aim_of(study))])))
    yield Paragraph(str(say.what_to_keep(size_of(study))))
    yield Code(
        (_NEXT if has_looks(study) else _COMPARE) + " --baseline NAME" * (not study.decision.only_ranks)
    )
