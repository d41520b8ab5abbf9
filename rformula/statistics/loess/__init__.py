"""Local polynomial regression (Cleveland and Grosse 1991)."""
