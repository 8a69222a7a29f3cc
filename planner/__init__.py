"""Sample size and power for model evaluations."""
