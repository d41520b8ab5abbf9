"""The classical tests. Each takes arrays and gives the fields of R's ``htest`` list."""
