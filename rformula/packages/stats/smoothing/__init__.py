"""Densities, interpolation and smoothers."""
