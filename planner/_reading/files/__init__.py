"""From what the user pointed at to tables and logs."""
