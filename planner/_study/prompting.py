"""The noise between prompts, as given or as a pilot measured it."""

from scipy import special

from .._engine.elementwise import Real, clip, maximum
from .study import Study


def prompt_values(study: Study) -> dict[str, Real]:
    noise = study.estimate("prompt_noise") if study.measures("prompt_noise") else study.prompt_noise
    return {
        "prompt_sd": _cautious_sd(study) if study.measures("prompt_sd") else study.prompt_sd,
        "prompt_noise": 0.0 if noise is None else clip(noise, 0.0, 1.0),
    }


def _cautious_sd(study: Study) -> Real:
    """The upper limit of the variance among the pilot's prompts, less what its items' own noise adds."""
    pilot, sd = study.pilot, study.estimate("prompt_sd")
    assert pilot is not None
    if not study.guide.cautious:
        return sd
    total = (pilot.discordance or 0.0) if pilot.sd_diff is None else pilot.sd_diff**2
    noise, freedom = (pilot.prompt_noise or 0.0) * total / pilot.items, pilot.prompts - 1
    return maximum((sd**2 + noise) * freedom / special.chdtri(freedom, study.assurance) - noise, sd**2) ** 0.5
