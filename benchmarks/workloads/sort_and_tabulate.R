# Sort, rank, match and tabulate a million values.
set.seed(1)
n <- 1e6
x <- rnorm(n)
id <- sample(1000L, n, replace = TRUE)
key <- paste0("k", 1:1000)[id]
# timed
c(order(id, x)[1], rank(round(x, 2))[1], quantile(x, 0.9, names = FALSE), length(unique(key)),
  max(table(id, cut(x, 10))), max(tapply(x, key, mean)), sum(id %in% 1:50))
