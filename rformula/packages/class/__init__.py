"""The class package."""
