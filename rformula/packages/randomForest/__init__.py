"""The randomForest package."""
