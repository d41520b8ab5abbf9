"""Splits, metrics and the experiment runner."""
