"""Transformations of predictors that are learned from training rows."""
