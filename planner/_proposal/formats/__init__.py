"""A module for each format that sheets and documents are written in."""
