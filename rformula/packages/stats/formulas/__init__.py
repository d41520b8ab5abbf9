"""Formulas, terms, model frames, model matrices and contrasts."""
