"""Ratings from votes between pairs of systems."""
