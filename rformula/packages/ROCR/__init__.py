"""The ROCR package."""
