"""Exponential smoothing: state space models, and the classical Holt-Winters filter."""
