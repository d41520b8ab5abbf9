"""Base graphics."""
