"""Sorting and grouping, shared by base R and dplyr."""
