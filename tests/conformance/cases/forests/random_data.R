# Fits forests to random data with ties and factors, and prints what each one came to.
suppressMessages(library(randomForest))

pick <- function(...) list(...)[[sample(length(list(...)), 1)]]

random_column <- function(n) {
  count <- pick(2, 3, 5, 9, 12)
  switch(pick("continuous", "rounded", "few", "factor", "factor", "ordered", "sparse"),
    continuous = runif(n),
    rounded = round(runif(n) * 30) / 10,
    few = sample(count, n, replace = TRUE),
    factor = factor(sample(count, n, replace = TRUE), levels = 1:count),
    ordered = factor(sample(count, n, replace = TRUE), levels = 1:count, ordered = TRUE),
    sparse = runif(n) * (runif(n) < 0.1))
}

random_response <- function(x) {
  n <- nrow(x)
  signal <- rank(as.numeric(x[[1]])) / n + runif(n)
  switch(pick("continuous", "counts", "zeros", "classes", "classes"),
    continuous = signal * pick(1, 1e-6, 1e6) + pick(0, 1000),
    counts = round(signal * 4),
    zeros = round(pmax(signal - 1.1, 0) * 30, 1),
    classes = factor(floor(rank(signal)^pick(1, 2) %% 97 %% pick(2, 2, 3, 5))))
}

random_options <- function(x, y) {
  options <- list(ntree = pick(5, 20), mtry = sample(ncol(x), 1), replace = pick(TRUE, TRUE, FALSE))
  options$nodesize <- pick(NULL, NULL, 1, 3, 7)
  options$maxnodes <- pick(NULL, NULL, NULL, 6)
  options$importance <- pick(TRUE, FALSE)
  options$localImp <- pick(TRUE, FALSE, FALSE, FALSE)
  options$proximity <- pick(TRUE, FALSE, FALSE, FALSE)
  if (!is.factor(y)) return(c(options, nPerm = pick(1, 1, 2)))
  classes <- nlevels(y)
  options$classwt <- pick(NULL, NULL, runif(classes) + 0.1)
  options$cutoff <- pick(NULL, NULL, (runif(classes) + 1) / (2 * classes))
  options$sampsize <- pick(NULL, NULL, ceiling(tabulate(y) * 0.7))
  options
}

# Weighing each value by its place makes the sum sensitive to their order too.
digest <- function(values, digits = 15) {
  values <- as.numeric(values)
  signif(sum(abs(values) * seq_along(values), na.rm = TRUE), digits)
}

for (seed in 1:60) {
  set.seed(seed)
  n <- pick(25, 60, 150, 400)
  x <- data.frame(first = runif(n + 10))
  for (j in seq_len(pick(1, 3, 8))) x[[paste0("x", j)]] <- random_column(n + 10)
  x <- x[rev(seq_along(x))]
  new <- x[n + 1:10, ]
  x <- x[1:n, ]
  y <- random_response(x)
  options <- c(list(x, y, keep.forest = TRUE), random_options(x, y))
  options$xtest <- pick(NULL, NULL, new)
  fit <- suppressWarnings(do.call(randomForest, options))
  next_draw <- runif(1)
  results <- c(
    next_draw, sum(fit$forest$ndbigtree), digest(fit$forest$xbestsplit), digest(fit$predicted),
    digest(if (is.factor(y)) fit$err.rate else fit$mse), digest(predict(fit, new)),
    digest(fit$test$predicted), digest(fit$importance, 9), digest(fit$localImportance, 9),
    digest(fit$proximity, 9))
  cat(seed, fit$type, sprintf("%.15g", results), "\n")
}
