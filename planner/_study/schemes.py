"""Whether a study has strata, several prompts or a judge, and what each of those needs."""

from .._catalog import BY_STRATUM, INPUTS
from .._catalog.declaration import Scheme
from .._engine.elementwise import Real, anywhere, maximum
from .._errors import InputError
from .._wording import conflicts, judges, prompts
from .._wording import strata as say
from .batches import has_looks
from .strata import in_pilot, own_values
from .study import Study

_JUDGE_INPUTS = ("judged", "judge_correlation", "judge_agreement")
_ASKING = frozenset({"strata", "stratum_gap", "prompts", "prompt_sd", "pilot", *_JUDGE_INPUTS})


def with_scheme(study: Study) -> Study:
    if _ASKING.isdisjoint(study.given) and study.question != "prompts":
        return study
    study = _with_pilots_layout(study)
    if study.stratum_gap is not None and study.strata is None:
        raise InputError(say.gap_without_strata())
    asked = {
        "strata": study.strata is not None,
        "prompts": study.question == "prompts" or anywhere(varies_prompts(study)) or _may_add_prompts(study),
        "judged": _asks_for_judge(study),
    }
    names = [name for name in asked if asked[name]]
    if not names:
        return study
    if len(names := names + ["looks"] * has_looks(study)) > 1:
        raise InputError(conflicts.not_together(names, [name for name in names if _from_pilot(study, name)]))
    return study.but(scheme=_checked(study, names[0]))


def _from_pilot(study: Study, name: str) -> bool:
    return (
        takes_pilots_strata(study) if name == "strata" else name == "prompts" and takes_pilots_prompts(study)
    )


def takes_pilots_strata(study: Study) -> bool:
    return study.pilot is not None and bool(study.pilot.stratum_items) and "strata" not in study.given


def takes_pilots_prompts(study: Study) -> bool:
    is_open = "prompts" not in study.given and study.question not in ("prompts", "cheapest")
    return is_open and study.measures("prompt_sd")


def _with_pilots_layout(study: Study) -> Study:
    if (pilot := study.pilot) is None:
        return study
    if takes_pilots_strata(study):
        counts = {name: count for name, count in pilot.stratum_items.items() if count}
        study = study.but(strata={name: count / sum(counts.values()) for name, count in counts.items()})
    return study.but(prompts=pilot.prompts) if takes_pilots_prompts(study) else study


def varies_prompts(study: Study) -> Real:
    """Whether the claim is about prompts in general. Otherwise it is about the one that is used."""
    if "prompts" not in study.given and study.measures("prompt_sd"):
        return True
    return (study.prompts > 1) | (study.prompt_sd is not None and study.prompt_sd > 0)


def _may_add_prompts(study: Study) -> bool:
    return study.question == "cheapest" and "prompts" not in study.given and study.knows("prompt_sd")


def _asks_for_judge(study: Study) -> bool:
    priced = study.question == "cheapest" and "cost_per_judged" in study.given
    return any(name in study.given for name in _JUDGE_INPUTS) or (priced and study.knows("judge_correlation"))


def scheme_in_use(study: Study) -> Real:
    """Of each design in a search or a table: one prompt, or a useless judge, leaves a plain design."""
    if study.scheme == "prompts":
        return varies_prompts(study)
    if study.scheme == "judge" and study.judge_correlation is not None:
        return study.judge_correlation > 0
    return study.scheme != "plain"


def has_repeats(study: Study) -> Real:
    """Whether run noise matters. It stands in for the noise between prompts, unless that is known."""
    return (study.runs if study.knows("prompt_noise") else maximum(study.runs, study.prompts)) > 1


def _checked(study: Study, asked: str) -> Scheme:
    measure = "mean" if study.pilot is None else study.pilot.measure
    if measure != "mean" and not (asked == "strata" and study.runs_per_score > 1):
        raise InputError(conflicts.not_with_measure(asked, measure))
    if asked == "strata":
        _check_strata(study)
        return "strata" if len(own_values(study)) > 1 else "one stratum"
    if not study.paired:
        raise InputError(conflicts.does_not_apply(asked, "paired", study.goal))
    if asked == "prompts":
        if not study.knows("prompt_sd"):
            raise InputError(prompts.sd_missing())
        return "prompts"
    if not (study.knows("judge_correlation") or "judge_agreement" in study.given):
        raise InputError(judges.quality_missing(study.graded))
    if study.judged is None and study.question != "cheapest":
        raise InputError(judges.judged_missing())
    return "judge"


def _check_strata(study: Study) -> None:
    spread, measured = study.estimator.spread_input, study.pilot.stratum_items if study.pilot else {}
    for stratum, own in own_values(study).items():
        for name in BY_STRATUM:
            if name in own and (lacks := INPUTS[name].lacks(study.traits)):
                raise InputError(say.in_stratum(stratum, conflicts.does_not_apply(name, lacks, study.goal)))
        if spread in own or spread in study.given:
            continue
        if measured and in_pilot(study, stratum) not in measured:
            raise InputError(say.not_in_pilot(stratum, list(measured), spread))
        if study.graded and not study.knows(spread):
            raise InputError(say.spread_missing(stratum, spread))
