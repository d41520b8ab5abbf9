# aggregate(): means of two columns over 200,000 rows in 1,000 groups
set.seed(1)
n <- 200000
d <- data.frame(
  site = sample(sprintf("site%02d", 1:50), n, TRUE), year = sample(2001:2020, n, TRUE),
  x = rnorm(n), y = runif(n)
)
# timed
means <- aggregate(cbind(x, y) ~ site + year, d, mean)
c(nrow(means), sum(means$x), sum(means$y * seq_len(nrow(means))))
