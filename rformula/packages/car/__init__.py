"""Companions to applied regression."""
