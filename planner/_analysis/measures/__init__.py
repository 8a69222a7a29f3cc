"""Measures other than the mean: F1, AUC, pass@K and pass^K."""
