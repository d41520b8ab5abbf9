"""The parts of knitr that documents call."""
