"""The pROC package."""
