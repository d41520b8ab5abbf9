"""The xgboost package."""
