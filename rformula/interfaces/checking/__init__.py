"""``rformula check``: what would stop a script, found without running it."""
