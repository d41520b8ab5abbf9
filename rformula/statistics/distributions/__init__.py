"""Probability distributions. `distribution` holds R's rules; the other modules the formulas."""
