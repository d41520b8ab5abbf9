# caret's train: a linear model on 5,000 rows and 20 predictors, ten folds repeated five times.
library(caret)
set.seed(1)
d <- data.frame(matrix(rnorm(5000 * 19), 5000), group = factor(sample(letters[1:5], 5000, TRUE)))
d$y <- d$X1 - 2 * d$X2 + as.integer(d$group) + rnorm(5000)
control <- trainControl(method = "repeatedcv", number = 10, repeats = 5)
# timed
set.seed(2)
fit <- train(y ~ ., data = d, method = "lm", trControl = control)
c(fit$results$RMSE, fit$results$Rsquared, fit$results$MAE)
