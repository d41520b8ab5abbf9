"""The tibble package."""
