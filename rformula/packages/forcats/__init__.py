"""The forcats package."""
