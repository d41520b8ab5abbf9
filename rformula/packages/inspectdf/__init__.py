"""inspectdf: column summaries of a data frame, and their plots."""
