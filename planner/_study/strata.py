"""A study's strata, as they were given."""

from collections.abc import Mapping

from .._catalog import given_weights
from .._catalog.declaration import MAX_SCORE
from .._engine.elementwise import Real, clip
from .study import Study, at_any_size


@at_any_size
def own_values(study: Study) -> dict[str, dict[str, float]]:
    """What each stratum has apart from its weight."""
    return {
        stratum: {name: value for name, value in entry.items() if name != "weight"}
        if isinstance(entry, Mapping)
        else {}
        for stratum, entry in (study.strata or {}).items()
    }


@at_any_size
def weights_of(study: Study) -> dict[str, float]:
    """Rescaled to sum to 1."""
    weights = given_weights(study.strata or {})
    total = sum(weights.values())
    return {stratum: weight / total for stratum, weight in weights.items()}


def having(study: Study, name: str) -> int:
    """How many strata have their own value of this input."""
    return sum(name in own for own in own_values(study).values()) if study.strata else 0


def gap_room(study: Study, own: Mapping[str, float]) -> tuple[Real, Real]:
    """The largest fall, and the largest rise, that a stratum's values leave possible."""
    if study.graded:
        return MAX_SCORE, MAX_SCORE
    accuracy, discordance = own.get("accuracy", study.accuracy), own.get("discordance", study.discordance)
    if accuracy is None:
        return (1.0, 1.0) if discordance is None else (discordance, discordance)
    if discordance is None:
        return accuracy, 1 - accuracy
    return (
        clip(2 * accuracy - discordance, 0.0, discordance),
        clip(2 - 2 * accuracy - discordance, 0.0, discordance),
    )


def in_pilot(study: Study, stratum: str) -> str:
    """As the pilot spells it: letter case matters only where it tells two apart."""
    known = study.pilot.stratum_items if study.pilot else {}
    alike = [name for name in known if name.casefold() == stratum.casefold()]
    return alike[0] if len(alike) == 1 else stratum


def pilots_items(study: Study) -> dict[str, int]:
    """In each of the study's strata."""
    known = study.pilot.stratum_items if study.pilot else {}
    return {stratum: known.get(in_pilot(study, stratum), 0) for stratum in weights_of(study)}
