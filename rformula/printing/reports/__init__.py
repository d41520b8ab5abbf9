"""The printed reports of models and tests."""
