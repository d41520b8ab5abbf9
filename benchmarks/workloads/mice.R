# mice: predictive mean matching, 5 data sets and 5 iterations, on 10,000 rows of 10 columns
library(mice)
set.seed(1)
n <- 10000
common <- rnorm(n)
d <- as.data.frame(sapply(1:10, function(j) common * j / 5 + rnorm(n)))
for (j in 1:6) d[sample(n, n / 10), j] <- NA
# timed
filled <- complete(mice(d, seed = 2, printFlag = FALSE), 5)
colMeans(filled)[1:6]
