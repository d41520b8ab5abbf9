"""lm, aov, step, and the generics that every kind of model answers to."""
