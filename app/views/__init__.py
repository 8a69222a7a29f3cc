"""What the page shows of the state."""
