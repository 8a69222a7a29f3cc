"""What is said about result files."""
