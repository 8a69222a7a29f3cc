"""Real results: read, turned into planning inputs, and analysed with the planned test."""
