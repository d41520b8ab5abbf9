# A two-class forest of 100 trees on 20,000 rows and 20 predictors.
library(randomForest)
set.seed(1)
n <- 20000
d <- as.data.frame(matrix(rnorm(n * 20), n))
d$y <- factor(2 * d$V1 + sin(3 * d$V2) + d$V3 * d$V4 + rnorm(n) > 0)
# timed
set.seed(2)
fit <- randomForest(y ~ ., d, ntree = 100)
c(fit$err.rate[100, 1], runif(1))
