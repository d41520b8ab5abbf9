# sum, mean, var, cumsum and colMeans of a million values, ten times
set.seed(1)
x <- rnorm(1e6)
m <- matrix(x, ncol = 20)
# timed
for (i in 1:10) r <- c(sum(x), mean(x), var(x), cumsum(x)[1e6], colMeans(m)[1], rowSums(m)[1])
r
