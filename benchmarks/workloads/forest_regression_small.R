# 20 regression forests of 500 trees on 200 rows and 11 predictors, three of them factors.
library(randomForest)
set.seed(1)
n <- 200
d <- as.data.frame(matrix(round(rexp(n * 8), 2), n))
d$season <- factor(sample(c("spring", "summer", "autumn", "winter"), n, TRUE))
d$size <- factor(sample(c("small", "medium", "large"), n, TRUE))
d$speed <- factor(sample(c("low", "medium", "high"), n, TRUE))
d$y <- round(3 * d$V1 + 2 * (d$size == "large") * d$V2 + 4 * rexp(n), 1)
# timed
set.seed(2)
for (i in 1:20) fit <- randomForest(y ~ ., d)
c(fit$mse[500], runif(1))
