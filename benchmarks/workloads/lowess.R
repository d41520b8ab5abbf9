# lowess on 100,000 points
set.seed(1)
x <- runif(1e5)
y <- sin(6 * x) + rnorm(1e5)
# timed
sum(lowess(x, y)$y)
