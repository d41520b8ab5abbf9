# A three-class tree with 10-fold cross-validation on 100,000 rows and 20 predictors.
library(rpart)
set.seed(1)
n <- 100000
d <- as.data.frame(matrix(runif(n * 20), n))
score <- 10 * sin(pi * d$V1 * d$V2) + 20 * (d$V3 - 0.5)^2 + 10 * d$V4 + 5 * d$V5 + rnorm(n)
d$y <- cut(score, c(-Inf, 12, 17, Inf))
# timed
set.seed(2)
fit <- rpart(y ~ ., d)
fit$cptable[nrow(fit$cptable), ]
