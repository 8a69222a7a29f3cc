"""The calibration sweep: designs, simulated data, the way into the planner, and the measuring."""
