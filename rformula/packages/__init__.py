"""What R code can call: a folder or module for each R package."""
