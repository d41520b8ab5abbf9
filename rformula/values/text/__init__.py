"""Strings: their order, their patterns, and numbers as text."""
