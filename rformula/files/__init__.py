"""Reading and writing files: text, delimited tables and R's own formats."""
