"""The reshape2 package."""
