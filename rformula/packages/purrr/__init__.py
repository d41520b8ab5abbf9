"""The purrr package."""
