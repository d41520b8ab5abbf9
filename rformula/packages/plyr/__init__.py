"""The plyr package."""
