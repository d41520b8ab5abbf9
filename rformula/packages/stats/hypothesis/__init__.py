"""The classical tests."""
