"""Plans checked against real results."""
