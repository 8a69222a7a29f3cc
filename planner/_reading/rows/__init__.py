"""Long rows: one for each score, from every file, until they are summed up as `Results`."""
