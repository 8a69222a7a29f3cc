"""Each test's power. An estimator chooses among these."""
