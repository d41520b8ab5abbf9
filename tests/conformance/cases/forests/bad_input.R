# Mistakes in the data and options of a forest.
library(randomForest)
why <- function(expr) tryCatch({ expr; "ok" }, error = conditionMessage, warning = conditionMessage)
x <- iris[, 1:4]
y <- iris$Species
rf <- function(...) randomForest(..., ntree = 5)
writeLines(c(
  why(rf(x[0, ], y[0])), why(rf(x, y[-1])), why(rf(x, c(NA, 1:149))), why(rf(x * Inf, y)),
  why(rf(x, c(Inf, 1:149))), why(rf(x, y, sampsize = 200)), why(rf(x, 1:150, sampsize = c(5, 5))),
  why(rf(x, y, sampsize = c(5, 5, 5, 5))), why(rf(x, y, sampsize = c(5, 5, 60))),
  why(rf(x, y, sampsize = 1)), why(rf(x, y, maxnodes = 1000)), why(rf(x, y, cutoff = c(0.5, 0.6, 0.1))),
  why(rf(x, y, cutoff = c(a = 0.5, b = 0.3, c = 0.1))), why(rf(x, y, classwt = 1:2)),
  why(rf(x, y, classwt = 0:2)), why(rf(x, y, xtest = x[, 1:2])), why(rf(x, y, xtest = x, ytest = 1:150)),
  why(rf(x, y, xtest = x * NA)), why(rf(data.frame(f = factor(1:60)), 1:60)),
  why(rf(Species ~ log(Sepal.Length), iris)), why(rf(log(mpg) ~ wt, mtcars)),
  why(rf(mtcars$mpg ~ mtcars$wt)), why(rf(x, y, ntrees = 3)),
  why(suppressWarnings(rf(x, as.character(y))))))
fit <- rf(x, y)
writeLines(c(
  why(predict(fit, x[, 4:1])), why(predict(fit, x[, 1:2])), why(predict(fit, x * NA)),
  why(predict(fit, x[0, ])), why(predict(fit, x * Inf)), why(predict(fit, x, type = "foo")),
  why(predict(rf(x, y, keep.forest = FALSE), x)), why(predict(fit, x, cutoff = 1)),
  why(importance(fit, type = 3)), why(getTree(fit, 10)), why(na.roughfix(data.frame(a = "a")))))
fit <- rf(breaks ~ ., warpbreaks)
new <- warpbreaks[c(1, 30, 50), ]
writeLines(c(
  why(predict(fit, droplevels(new[1:2, ]))), why(predict(fit, transform(new, wool = "A"))),
  why(predict(fit, transform(new, wool = factor(c("A", "Z", "B"))))),
  why(predict(fit, transform(new, wool = 1))), why(predict(fit, new[, 1:2])), why(predict(fit, new[0, ]))))
identical(predict(fit, new), predict(fit, transform(new, wool = factor(wool, c("B", "A")))))
