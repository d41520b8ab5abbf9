"""R's utils package."""
