"""The ways in: Python, notebooks, the REPL and the command line."""
