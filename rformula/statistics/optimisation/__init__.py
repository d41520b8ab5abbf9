"""Searches for roots and minima. Each stops at a tolerance, so its path shows in the digits."""
