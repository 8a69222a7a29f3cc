"""The one model behind every question: clusters × items × runs."""

from typing import NamedTuple

from .elementwise import Real, clip, maximum, where

# Keeps ratios finite where two systems differ by exactly the same amount on every item.
NO_VARIANCE = 1e-60


class Population(NamedTuple):
    """The two systems. D is the candidate's score minus the baseline's, on one run each of one item."""

    gap: Real
    total: Real  # the variance of D
    cluster: Real  # the part of it that the items of a cluster share
    run: Real  # the part of it that another run would change
    accuracy: Real = 0.0
    discordance: Real = 0.0

    @property
    def item(self) -> Real:
        return maximum(self.total - self.cluster - self.run, 0.0)


class Design(NamedTuple):
    items: Real
    clusters: Real
    runs: Real = 1
    cluster_cv: Real = 0.0

    @property
    def weighted_cluster_size(self) -> Real:
        """The size of the average item's cluster."""
        return where(self.items > self.clusters, self.items / self.clusters * (1 + self.cluster_cv**2), 1.0)


def win_share(gap: Real, discordance: Real) -> Real:
    """The share of discordant items that the candidate wins."""
    return clip(0.5 + gap / clip(discordance, 1e-300, 1.0) / 2, 0.0, 1.0)


def signal_kept(label_error: Real, grader_error: Real) -> Real:
    """The share of a true gap, or of a margin, that survives imperfect grading."""
    return (1 - label_error) * (1 - 2 * grader_error)


def as_seen(truth: Population, paired: bool, label_error: Real, grader_error: Real) -> Population:
    """The pass/fail population as it looks after wrong labels and then a noisy grader."""
    labelled, agreed = 1 - label_error, 1 - 2 * grader_error
    kept = signal_kept(label_error, grader_error)
    noise = 2 * grader_error * (1 - grader_error)
    gap = truth.gap * kept
    accuracy = truth.accuracy * kept + grader_error
    discordance = truth.discordance * labelled * agreed**2 + noise
    return Population(
        gap=gap,
        total=maximum(discordance - gap**2, 0.0) if paired else score_variance(accuracy, gap),
        cluster=truth.cluster * kept**2,
        run=truth.run * labelled * agreed**2 + noise,
        accuracy=accuracy,
        discordance=discordance,
    )


def score_variance(accuracy: Real, gap: Real) -> Real:
    """The variances of the two systems' pass/fail scores, added."""
    candidate = accuracy + gap
    return accuracy * (1 - accuracy) + candidate * (1 - candidate)
