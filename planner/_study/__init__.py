"""A question with its inputs: put together, checked, and completed with measured and assumed values."""
