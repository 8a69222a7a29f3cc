"""Simulated systems that share no code, and no distribution, with the planner.

A run passes when a latent normal ability is positive. Inputs are measured on a huge draw.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd


@dataclass(frozen=True)
class World:
    lead: float = 0.3
    cluster_sd: float = 0.0
    item_sd: float = 0.6
    run_sd: float = 0.6
    ability: float = 1.0
    graded: bool = False

    def draw(self, rng, clusters, size, runs):
        """Scores as (system, cluster, item, run)."""
        shared = rng.normal(0, 1.5, (clusters, 1, 1)) + rng.normal(0, 1.5, (clusters, size, 1))
        own = rng.normal(0, self.cluster_sd, (2, clusters, 1, 1)) + rng.normal(
            0, self.item_sd, (2, clusters, size, 1)
        )
        latent = self.ability + shared + own + rng.normal(0, self.run_sd, (2, clusters, size, runs))
        latent[1] += self.lead
        return latent if self.graded else (latent > 0).astype(float)


@cache
def truth_of(world):
    scores = world.draw(np.random.default_rng(0), 400_000, 2, 2)
    gaps = scores[1] - scores[0]
    run = ((scores[..., 0] - scores[..., 1]) ** 2).mean()
    icc = (
        np.cov(gaps[:, 0].mean(axis=1), gaps[:, 1].mean(axis=1))[0, 1] / gaps.var()
        if world.cluster_sd
        else 0.0
    )
    if world.graded:
        return {"gap": gaps.mean(), "icc": icc, "sd_diff": gaps.std(), "run_sd": (run / 2) ** 0.5}
    return {
        "gap": gaps.mean(),
        "icc": icc,
        "accuracy": scores[0].mean(),
        "discordance": (gaps**2).mean(),
        "flip_rate": run,
    }


def frame_of(scores):
    """(system, cluster, item, run) scores as a long table; NaN marks a row to leave out."""
    system, cluster, item, run = np.indices(scores.shape).reshape(4, -1)
    frame = pd.DataFrame(
        {
            "model": np.array(list("abcdefgh"))[system],
            "item": cluster * scores.shape[2] + item,
            "run": run,
            "score": scores.ravel(),
        }
    )
    if scores.shape[2] > 1:
        frame["cluster"] = cluster
    return frame.dropna()


def table_of(both, only_a, only_b, neither):
    """Two systems with these counts of outcomes."""
    counts = [both, only_a, only_b, neither]
    scores = np.array([np.repeat([1.0, 1, 0, 0], counts), np.repeat([1.0, 0, 1, 0], counts)])
    return frame_of(scores[:, :, None, None])
