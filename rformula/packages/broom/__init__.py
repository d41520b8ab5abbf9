"""The broom package: models and tests as tibbles."""
