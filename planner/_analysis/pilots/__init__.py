"""Planning inputs measured in a small run, or in past results."""
