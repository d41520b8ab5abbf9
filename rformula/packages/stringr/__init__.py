"""The stringr package's common verbs."""
