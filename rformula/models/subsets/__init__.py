"""The best subsets of a regression's columns."""
