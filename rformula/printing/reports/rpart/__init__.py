"""Trees as rpart prints them."""
