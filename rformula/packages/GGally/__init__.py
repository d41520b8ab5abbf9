"""GGally: matrices of plots, and of correlations."""
