"""Gradient boosting, by the xgboost library."""
