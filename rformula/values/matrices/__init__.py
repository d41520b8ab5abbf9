"""Matrices, arrays and tables of counts, and their algebra."""
