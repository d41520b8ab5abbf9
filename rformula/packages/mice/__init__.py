"""The mice package."""
