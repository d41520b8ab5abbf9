"""The psych package."""
