"""Whether a set would give the same ranking again."""
