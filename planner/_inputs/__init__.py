"""Single inputs: checked, read as people type them, and measured in a pilot."""
