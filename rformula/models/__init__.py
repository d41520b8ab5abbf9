"""ModelSpec, Fit, and the learners."""
