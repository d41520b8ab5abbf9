"""R's arithmetic, comparison, logical and summary operators, without S3 dispatch."""
