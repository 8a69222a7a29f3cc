"""What a report says about the analysis to come."""

from .._study.batches import has_looks
from .._study.describing import aim_of, size_of
from .._study.study import Study
from .._wording import reports as say
from .._wording.looks import look_only_so
from .blocks import Block, Bullets, Paragraph

_COMPARE = "planner compare FILE... --from plan.toml"
_NEXT = "planner next plan.toml FILE..."


def how_to_analyse(study: Study) -> Block:
    if study.of_one_score:
        return Paragraph(str(say.report_the_interval()))
    when = look_only_so() if has_looks(study) else say.analyse_once()
    return Bullets(
        tuple(map(str, [when, say.what_to_report(aim_of(study)), say.what_to_keep(size_of(study))]))
    )


def analysis_command(study: Study) -> str:
    if study.of_one_score:
        return "planner compare FILE..."
    return (_NEXT if has_looks(study) else _COMPARE) + " --baseline NAME" * (not study.decision.only_ranks)
