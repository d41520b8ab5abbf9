"""Clustering and principal components."""
