"""The statistics: numbers or arrays in, numbers or arrays out. Inputs are already checked."""
