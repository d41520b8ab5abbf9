"""Reading and replacing parts of vectors, lists and arrays."""
