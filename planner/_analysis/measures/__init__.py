"""Measures other than the mean: F1, AUC, pass@K and pass^K."""

from .base import Measured
from .choosing import measured
from .permutation import Flipped, flipped

__all__ = ["Flipped", "Measured", "flipped", "measured"]
