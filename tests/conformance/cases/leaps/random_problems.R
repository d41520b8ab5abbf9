library(leaps)
set.seed(1)
for (i in 1:12) {
  n <- sample(25:60, 1); p <- sample(3:12, 1)
  X <- matrix(rnorm(n * p), n) + rnorm(n) * runif(1, 0, 2); y <- X %*% rnorm(p) + 3 * rnorm(n)
  for (method in c("exhaustive", "forward", "backward")) {
    s <- suppressWarnings(summary(regsubsets(X, y, method = method, nbest = 1 + i %% 3, nvmax = sample(2:p, 1), force.in = if (i %% 4 == 0) 2)))
    cat(method, length(s$rss), sum(s$rss), sum(s$cp), "\n")
  }
}
