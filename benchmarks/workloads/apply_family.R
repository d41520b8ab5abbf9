# Call small functions through sapply, mapply and apply.
set.seed(1)
m <- matrix(runif(2e5), ncol = 10)
# timed
c(sum(sapply(1:1e5, function(i) i %% 7)), sum(mapply(function(a, b) a * b, m[, 1], m[, 2])),
  sum(apply(m, 1, max)))
