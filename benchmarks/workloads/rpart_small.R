# 100 regression trees with 10-fold cross-validation on 218 rows and 11 predictors, some with gaps.
library(rpart)
set.seed(1)
n <- 218
d <- as.data.frame(matrix(round(rexp(n * 8), 2), n))
d$season <- factor(sample(c("spring", "summer", "autumn", "winter"), n, TRUE))
d$size <- factor(sample(c("small", "medium", "large"), n, TRUE))
d$speed <- factor(sample(c("low", "medium", "high"), n, TRUE))
d$y <- round(3 * d$V1 + 2 * (d$size == "large") * d$V2 + 4 * rexp(n), 1)
d$V2[sample(n, 10)] <- NA
d$V5[sample(n, 12)] <- NA
# timed
set.seed(2)
for (i in 1:100) fit <- rpart(y ~ ., d)
fit$cptable[nrow(fit$cptable), ]
