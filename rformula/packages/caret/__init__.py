"""The caret package."""
