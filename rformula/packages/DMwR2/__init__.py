"""DMwR2: the functions of the book Data Mining with R."""
