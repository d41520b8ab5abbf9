# A tree by the information rule on 50,000 rows of 10 factors
library(rpart)
set.seed(1)
n <- 50000
d <- as.data.frame(lapply(setNames(3:12, letters[1:10]), function(k) factor(sample(k, n, TRUE))))
d$y <- factor(as.integer(d$a) + as.integer(d$e) %% 3 + as.integer(d$j) / 4 + rnorm(n) > 4.5)
# timed
fit <- rpart(y ~ ., d, parms = list(split = "information"))
fit$cptable[nrow(fit$cptable), ]
