"""The designs that are swept. To add one, add a row."""

from dataclasses import dataclass, fields, replace
from itertools import product

import numpy as np
from scipy import stats

from .scores import Graded, Latent, MostlyTied, PassFail


@dataclass(frozen=True)
class Design:
    source: PassFail | Latent | Graded | MostlyTied
    clusters: int
    size: int = 1
    margin: float = 0.05  # also the true gap at which a difference's power is measured
    unequal: float = 0.0  # the SD of log cluster size
    runs: tuple = (1, 1)  # the baseline's and the candidate's; a tuple of counts is dealt out over the items
    paired: bool = True
    test: str = "auto"

    @property
    def sizes(self):
        weights = np.exp(self.unequal * stats.norm.ppf((np.arange(self.clusters) + 0.5) / self.clusters))
        return np.maximum(np.round(self.size * weights / weights.mean()), 1).astype(int)

    @property
    def owners(self):
        return np.repeat(np.arange(self.clusters), self.sizes)

    @property
    def run_counts(self):
        return [np.resize(count, self.sizes.sum()) for count in self.runs]

    def __str__(self):
        values = ", ".join(f"{value:g}" for value in vars(self.source).values())
        extras = [
            f"{field.name}={getattr(self, field.name)}"
            for field in fields(self)[4:]
            if getattr(self, field.name) != field.default
        ]
        lead = f"{type(self.source).__name__}({values}) {self.clusters}x{self.size} margin={self.margin:g}"
        return " ".join([lead, *extras])


def _flaky(source):
    return replace(source, accuracy=source.accuracy - 0.01, discordance=source.discordance + 0.01, flaky=0.02)


CLUMPED = [
    *(Design(PassFail(0.95, 0.05, icc), 20, 10) for icc in (0.2, 0.5, 1)),
    Design(PassFail(0.95, 0.04, 0.3), 40, 10, 0.03),
    Design(PassFail(0.95, 0.04, 0.3), 60, 10, 0.03),
    Design(PassFail(0.95, 0.04, 0.2), 50, 5, 0.04),
    Design(PassFail(0.9, 0.1, 0.3), 40, 10),
    Design(PassFail(0.9, 0.06, 0.1), 100, 5),
    Design(PassFail(0.9, 0.05, 1), 120, 4),
    Design(PassFail(0.9, 0.08, 0.5), 150, 4),
    Design(PassFail(0.95, 0.05, 0.3), 20, 20),
    Design(PassFail(0.8, 0.15, 0.6), 35, 3, 0.12),
    Design(PassFail(0.97, 0.025, 0.4), 250, 3, 0.02),
    Design(Latent(0.93, 0.3, 0.15, 0.03, 0.02), 45, 8, 0.06),
    Design(Latent(0.85, 0.1, 0.06, 0.01, 0.03), 70, 6, 0.07, runs=(3, 3)),
    Design(Latent(0.97, 0.2, 0.4, 0.1, 0.2), 30, 15, 0.04, runs=(2, 2)),
]
RELATIVES = [
    replace(design, **change)
    for design in (CLUMPED[1], CLUMPED[4], CLUMPED[6], CLUMPED[7])
    for change in (
        {"unequal": 0.8},
        {"paired": False},
        {"paired": False, "unequal": 0.6, "runs": (1, 3), "source": _flaky(design.source)},
        {"test": "normal"},
        {"source": replace(design.source, wholesale=True)},
        {"source": _flaky(design.source), "runs": (3, 3)},
    )
]
NOISY_CLUMPS = [
    Design(PassFail(0.85, 0.14, icc, 0.12, wholesale), 50, 8, 0.06, runs=(4, 4))
    for icc, wholesale in ((0.3, False), (0.8, False), (0.3, True))
]
FEW = [
    Design(source, clusters, 10, margin, unequal)
    for (source, margin), clusters, unequal in product(
        [(PassFail(0.9, 0.1, 0.3), 0.1), (Latent(0.7, 0.2, 0.1), 0.15), (Graded(0, 0.3), 0.8)],
        (5, 12),
        (0, 1),
    )
]
UNEQUAL_RUNS = [
    *(
        Design(source, 200, 1, margin, runs=runs, paired=paired)
        for source, margin in (
            (PassFail(0.99, 0.015, flaky=0.01), 0.005),
            (Latent(0.99, 0, 0, 0, 0.95), 0.02),
            (Latent(0.95, 0, 0, 0.1, 0.4), 0.04),
        )
        for runs, paired in (((1, 10), True), ((10, 1), False), (((1, 1, 8), (5, 2)), True))
    ),
    Design(Latent(0.995, 0, 0, 0, 0.6), 600, 1, 0.01, runs=(20, 2)),
    Design(Latent(0.98, 0.2, 0.1, 0, 0.6), 40, 5, 0.03, runs=(1, 10)),
    Design(Latent(0.98, 0.2, 0.1, 0, 0.6), 40, 5, 0.03, runs=(1, 10), paired=False),
    Design(Graded(0, 0, 0.6), 40, 1, 0.5, runs=(1, 10), paired=False),
]
RARE = [
    *(Design(PassFail(0.97, 0.05, flaky=0.01), items, 1, 0.04, runs=(2, 2)) for items in (110, 200, 300)),
    *(Design(Latent(0.99, 0, 0, 0.05, 0.1), items, runs=(2, 2)) for items in (80, 120, 160)),
    Design(PassFail(0.99, 0.015, 0.3), 80, 10, 0.01),
    Design(Latent(0.98, 0.5, 0.05), 60, 10, 0.03),
    *(Design(PassFail(0.97, 0.06), 200, test=test) for test in ("auto", "exact", "score", "t", "normal")),
    *(Design(PassFail(0.95, 0.1), 300, paired=False, test=test) for test in ("auto", "exact", "t")),
    Design(Latent(0.99), 120, paired=False),
    Design(PassFail(0.995, 0.01), 200, 1, 0.005),
    Design(Latent(0.06, 0.3, 0.1), 40, 6, 0.04),
]
SKEWED = [
    Design(Graded(skewness, icc), clusters, size, margin, paired=paired)
    for skewness in (2, 6)
    for icc, clusters, size, margin, paired in (
        (0, 25, 1, 0.8, True),
        (0, 200, 1, 0.3, True),
        (0.5, 30, 5, 0.6, True),
        (0, 60, 1, 0.5, False),
    )
]
TIED = [
    Design(MostlyTied(differ), items, 1, margin)
    for differ, items, margin in ((0.05, 60, 0.15), (0.05, 150, 0.1), (0.1, 120, 0.1), (0.2, 400, 0.07))
]
# No warning should be needed here, and hardly any given.
ORDINARY = [
    Design(PassFail(0.7), 200, 1, 0.1),
    Design(PassFail(0.7, flaky=0.2), 150, 1, 0.08, runs=(5, 5)),
    Design(PassFail(0.7, icc=0.2), 60, 5, 0.1),
    Design(PassFail(0.7, icc=0.05), 30, 20, 0.08),
    Design(PassFail(0.7, icc=0.2), 100, 4, 0.12, paired=False),
    Design(Latent(0.8, 0.2, 0.05), 120, 5, 0.06, 0.3, (2, 2)),
    Design(Latent(0.75), 300, 1, 0.06, runs=(1, 3)),
    Design(Latent(0.6), 300, 1, 0.11, paired=False),
    Design(Graded(), 120, 1, 0.4),
    Design(Graded(0, 0.3, 0.2), 100, 4, 0.3, 0.3, (2, 2)),
]
GROUPS = {
    "clumped": CLUMPED + RELATIVES + NOISY_CLUMPS,
    "few": FEW,
    "runs": UNEQUAL_RUNS,
    "rare": RARE,
    "skewed": SKEWED + TIED,
    "ordinary": ORDINARY,
}
