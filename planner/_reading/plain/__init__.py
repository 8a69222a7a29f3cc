"""Which column of a plain table plays which part: on evidence, or by asking."""
