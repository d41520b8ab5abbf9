"""R's stats package."""
