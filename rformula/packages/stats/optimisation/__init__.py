"""Minimisation, roots and integrals."""
