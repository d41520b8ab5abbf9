"""R's random stream, and sampling from it."""
