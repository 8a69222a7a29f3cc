"""False alarms, coverage and planned against real power, on simulated evals where they are hardest.

    python tests/benchmarks/calibration.py [GROUP ...] [--trials 10000] [--brief]

The designs are in tests/sweep/. It exits with 1 if any figure fails.
"""

import argparse
import sys
from collections import Counter
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from sweep import auditing, bounds, compared, designs, measures, votes
from sweep.measuring import ALLOWANCE, KINDS, measure

GROUPS = {
    name: cases
    for topic in (designs, compared, measures, votes, auditing, bounds)
    for name, cases in topic.GROUPS.items()
}
UNDERSTATED = 0.1  # a plan this far under the real power is listed too


def describe(design, figure):
    rates = f"{figure.real:.1%} for {figure.stated:.1%}"
    warning = f", with a warning on {figure.warned:.0%}" if figure.warned else ""
    return f"{design} | {figure.kind}, {figure.name}: {rates}{warning} | {figure.verdict}"


def summarise(found):
    print(f"\nA figure holds unless it is over its bar by {ALLOWANCE} standard errors of the simulation.")
    for kind in KINDS:
        own = [(design, figure) for design, figure in found if figure.kind == kind]
        if not own:
            continue
        counts = Counter(figure.verdict for _, figure in own)
        print(f"{kind}: {counts['holds']} hold, {counts['warned']} by a warning, {counts['fails']} fail")
        print("  worst:", describe(*max(own, key=lambda each: each[1].error / each[1].bar)))
        print("  worst unwarned:", describe(*max(own, key=lambda each: each[1].unwarned / each[1].bar)))
    if power := [each for each in found if each[1].kind == "power"]:
        print("  most understated:", describe(*min(power, key=lambda each: each[1].error)))
    if ordinary := [figure.warned for design, figure in found if design in GROUPS["ordinary"]]:
        print(f"ordinary designs: {sum(ordinary) / len(ordinary):.1%} of answers carry a warning")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"any of {', '.join(GROUPS)}")
    parser.add_argument("--trials", type=int, default=10_000)
    parser.add_argument("--brief", action="store_true", help="leave out the figures that hold")
    options, found = parser.parse_args(), []
    cases = [design for group in options.groups or GROUPS for design in GROUPS[group]]
    for design in cases:
        measured = partial(measure, design) if type(design) is designs.Design else design.measure
        for figure in measured(options.trials, seed=list(str(design).encode())):
            found.append((design, figure))
            if not options.brief or figure.verdict != "holds" or figure.error < -UNDERSTATED:
                print(describe(design, figure), flush=True)
    print(f"\n{len(cases)} designs, {len(found)} figures.", end="")
    summarise(found)
    return int(any(figure.verdict == "fails" for _, figure in found))


if __name__ == "__main__":
    sys.exit(main())
