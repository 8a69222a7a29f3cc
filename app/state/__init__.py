"""What one tab has entered, and its answer. Nothing here draws."""
