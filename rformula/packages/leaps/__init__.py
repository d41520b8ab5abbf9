"""The leaps package: choosing the columns of a regression."""
