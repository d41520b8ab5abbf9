"""The forecast package."""
