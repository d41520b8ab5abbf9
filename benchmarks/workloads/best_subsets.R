# Exhaustive search with regsubsets over 34 correlated predictors
library(leaps)
set.seed(1)
x <- matrix(rnorm(500 * 34), 500) + rnorm(500)
y <- x %*% rnorm(34, sd = 0.1) + rnorm(500)
# timed
summary(regsubsets(x, y, nvmax = 34))$rss[c(5, 15, 25)]
