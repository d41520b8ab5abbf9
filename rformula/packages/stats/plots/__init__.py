"""Plots of models and samples."""
