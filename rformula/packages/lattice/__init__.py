"""Trellis plots, drawn with base graphics when they are printed."""
