"""Classification and regression trees, equal to those of R's rpart to the last bit."""
