"""Comparisons with strata, with several prompts, or with a judge beside people."""
