"""What a report says about the analysis to come."""

from .._study.assumptions import open_values
from .._study.batches import has_looks
from .._study.describing import aim_of, size_of
from .._study.study import Study
from .._wording import reports as say
from .._wording.bounds import report_the_bound
from .._wording.looks import look_only_so
from .._wording.names import FLAGS
from .blocks import Block, Bullets, Paragraph

_COMPARE = "planner compare FILE... --from plan.toml"
_NEXT = "planner next plan.toml FILE..."
_COLUMNS = {
    "one stratum": " --stratum-column NAME",
    "strata": " --stratum-column NAME",
    "prompts": " --prompt-column NAME",
    "judge": " --score-column NAME --judge-column NAME",
}


def how_to_analyse(study: Study) -> Block:
    if study.of_one_score:
        return Paragraph(str(report_the_bound() if study.has_bound else say.report_the_interval()))
    when = look_only_so() if has_looks(study) else say.analyse_once()
    return Bullets(
        tuple(map(str, [when, say.what_to_report(aim_of(study)), say.what_to_keep(size_of(study))]))
    )


def analysis_command(study: Study) -> str:
    if study.has_bound:
        return "planner gate FILE... --from plan.toml" + " --cluster-column NAME" * study.clustered
    if study.of_one_score:
        return _bound_command(study) if study.sides == 1 else "planner compare FILE..."
    columns = _COLUMNS.get(study.scheme, "") + " --cluster-column NAME" * study.clustered
    if study.pilot is not None and study.pilot.measure != "mean":
        columns += " --truth-column NAME" * (study.runs_per_score == 1)
        columns += " --score-column NAME" * study.pilot.measure.startswith("auc")
        columns += " " + FLAGS.option("measure", study.pilot.measure)
    return (
        (_NEXT if has_looks(study) else _COMPARE)
        + columns
        + " --baseline NAME" * (not study.decision.only_ranks)
    )


def _bound_command(study: Study) -> str:
    values = dict(study.given) | open_values(study) | study.design._asdict()
    names = ["items", *["clusters", "icc"] * study.clustered, *["runs"] * study.repeats]
    names += [name for name in ("cluster_cv", "sd", "alpha") if study.changed(name)]
    options = " ".join(FLAGS.option(name, f"{values[name]:.8g}") for name in names)
    return f"planner interval {options} --sides 1 --{'mean' if study.graded else 'accuracy'} OBSERVED"
