# caret's train: a forest of 300 trees, three values of mtry, five folds, on Boston.
library(caret)
data(Boston, package = "MASS")
control <- trainControl(method = "cv", number = 5)
# timed
set.seed(1)
fit <- train(medv ~ ., data = Boston, method = "rf", ntree = 300, trControl = control)
c(fit$results$RMSE, fit$bestTune$mtry)
