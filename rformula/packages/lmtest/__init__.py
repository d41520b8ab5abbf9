"""The lmtest package: tests of regression models."""
