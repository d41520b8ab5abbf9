"""Linear models by least squares, and the inference on them."""
