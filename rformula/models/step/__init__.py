"""Choosing terms by AIC, one at a time, for any model with a linear predictor."""
