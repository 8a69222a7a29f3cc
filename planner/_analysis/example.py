"""A small pilot to try things on. It is simulated: docs/pilots.md says how."""

from pathlib import Path

EXAMPLE_PILOT = Path(__file__).with_name("example_pilot.csv")
