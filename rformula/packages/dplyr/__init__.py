"""The dplyr package."""
