# predict() of a linear model on 1,000,000 new rows, with and without intervals
set.seed(1)
make <- function(n) data.frame(matrix(rnorm(n * 6), n), g = factor(sample(letters[1:5], n, TRUE)))
train <- make(1000)
train$y <- train$X1 + rnorm(1000)
fit <- lm(y ~ ., train)
new <- make(1e6)
# timed
c(sum(predict(fit, new)), colSums(predict(fit, new, interval = "prediction")))
