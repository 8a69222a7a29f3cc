"""Where an assumed value comes from."""

from .._study.judging import USUAL_ACCURACY
from .._study.sources import accuracy_matters
from .._study.study import Study
from .._wording import reports as say
from .._wording.finding import Finding
from .._wording.judges import agreement_rule


def assumption_rule(study: Study, name: str) -> Finding:
    guide = study.guide
    if name in guide.pinned:
        return say.kept_from_file()
    if name == "judge_correlation":
        return agreement_rule(None if study.knows("accuracy") else USUAL_ACCURACY)
    if name == "accuracy" and study.has_bound:
        return say.best_case()
    if name == "accuracy":
        tilted = "label_error" in study.given and not study.paired
        return say.accuracy_rule(accuracy_matters(study), not tilted, not study.of_one_score)
    if name == "discordance":
        return say.discordance_rule(study.pair)
    if name == "icc":
        return say.icc_rule(study.cluster_kind, study.repeats)
    return say.run_noise_rule(study.clustered)
