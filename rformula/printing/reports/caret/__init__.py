"""The reports of caret."""
