"""Terms, model frames and design matrices."""
