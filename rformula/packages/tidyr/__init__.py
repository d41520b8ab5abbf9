"""The tidyr package."""
