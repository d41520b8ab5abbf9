"""Whole charts of base graphics, drawn on a canvas."""
