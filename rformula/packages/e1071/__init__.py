"""The e1071 package."""
