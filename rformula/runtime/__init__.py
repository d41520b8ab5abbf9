"""The evaluator, and the registry of the functions that R code can call."""
