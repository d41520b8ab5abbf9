"""Breiman's random forests, equal to those of R's randomForest for the same seed."""
