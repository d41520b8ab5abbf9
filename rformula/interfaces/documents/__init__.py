"""R Markdown, Quarto and R-kernel notebooks: reading, running and writing them."""
