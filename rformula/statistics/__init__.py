"""Numerical statistics that are not learners: distributions, tests, smoothers, optimisers."""
