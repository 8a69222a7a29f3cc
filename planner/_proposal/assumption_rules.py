"""Where an assumed value comes from."""

from .._study.study import Study
from .._wording import reports as say
from .._wording.finding import Finding


def assumption_rule(study: Study, name: str) -> Finding:
    guide = study.guide
    if name in guide.pinned:
        return say.kept_from_file()
    if name == "accuracy":
        tilted = "label_error" in study.given and not study.paired
        return say.accuracy_rule(study.discordance is None, not tilted, not study.of_one_score)
    if name == "discordance":
        return say.discordance_rule(study.pair)
    if name == "icc":
        return say.icc_rule(study.cluster_kind, study.repeats)
    return say.run_noise_rule(study.clustered)
