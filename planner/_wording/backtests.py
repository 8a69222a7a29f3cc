"""What the back-test refuses, leaves out and explains."""

from collections.abc import Sequence

from .finding import Finding, Sentence
from .names import Names
from .numbers import listed


@Sentence
def no_folder(names: Names, folder: str) -> str:
    return f"There is no folder {folder}. Name one that holds result files."


@Sentence
def no_pairs(names: Names, folder: str, notes: Sequence[Finding]) -> str:
    return " ".join(
        [
            f"{folder} holds no results of two systems on the same items.",
            *(note.text(names) for note in notes),
        ]
    )


@Sentence
def no_gaps(names: Names, folder: str) -> str:
    return f"No pair of systems in {folder} differs enough to plan on. Add results with larger gaps."


@Sentence
def not_a_picture(names: Names, path: str) -> str:
    return f"{names.lead('plot')} {path} must end in .png, .svg or .pdf."


@Sentence
def unreadable(names: Names, name: str, problem: Finding) -> str:
    return f"Left out {name}: {problem.text(names)}"


@Sentence
def one_system(names: Names, name: str) -> str:
    return f"Left out {name}: it has only one system."


@Sentence
def of_votes(names: Names, name: str) -> str:
    return f"Left out {name}: it holds votes between systems, and the back-test needs scores on items."


@Sentence
def of_numbers(names: Names, name: str) -> str:
    return f"Left out {name}: its predictions are scores or probabilities, which are not right or wrong."


@Sentence
def other_designs(names: Names, options: Sequence[str]) -> str:
    return f"The back-test checks plans of a plain design only. Leave out {listed(map(names.of, options))}."


@Sentence
def too_little_shared(names: Names, name: str, fewest: int) -> str:
    return f"Left out {name}: no two systems share {fewest} items and differ on them."


@Sentence
def read_with_note(names: Names, name: str, note: Finding) -> str:
    return f"{name}: {note.text(names)}"


@Sentence
def first_systems_only(names: Names, name: str, most: int) -> str:
    return f"{name}: only the first {most} systems were used."


@Sentence
def about_cases(names: Names, trials: int, seed: int, chance_error: float, near: tuple[float, float]) -> str:
    return (
        f"Each case is {trials:,} evals drawn from one real pair of systems (seed {seed}), "
        f"so chance alone moves "
        f"an observed power near 80% by about {100 * chance_error:.1f} points. Near 80% means planned from "
        f"{near[0]:.0%} to {near[1]:.0%}. Overstated means that the plan promised too much."
    )


@Sentence
def about_pairs(names: Names, within: float) -> str:
    return f"Pass/fail pairs within {100 * within:.0f} points of each other; each benchmark weighs the same."


@Sentence
def about_knowing_little(names: Names, least: float, most: float) -> str:
    return (
        f"Pass/fail pairs {100 * least:.0f} to {100 * most:.0f} points apart, each planned for its own gap. "
        "Power comes from the pair's true inputs, and a size is a multiple of the size that they need."
    )
