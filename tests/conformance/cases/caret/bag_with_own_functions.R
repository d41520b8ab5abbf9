library(caret)
linear <- bagControl(
  fit = function(x, y, ...) lm(y ~ ., data = cbind(x, y = y)),
  predict = function(object, x) predict(object, x),
  aggregate = function(x, type) rowMeans(do.call(cbind, x))
)
set.seed(1)
m <- bag(mtcars[, 2:7], mtcars$mpg, B = 5, vars = 3, bagControl = linear)
m
summary(m)
predict(m, mtcars[1:4, 2:7])
m$fits[[2]]$oob
str(m[-(1:3)])
str(bagControl())

shares <- function(...) bagControl(
  fit = function(x, y, ...) MASS::lda(x, y, ...),
  predict = function(object, x) predict(object, x)$posterior,
  aggregate = function(x, type = "class") {
    p <- Reduce(`+`, x) / length(x)
    if (type == "class") colnames(p)[max.col(p, "first")] else p
  }, ...
)
d <- iris[c(1:20, 51:130), ]
m <- bag(d[, 1:4], d$Species, vars = 2, bagControl = shares(downSample = TRUE), prior = rep(1, 3) / 3)
m
summary(m)
predict(m, d[c(1, 40, 90), 1:4])
round(predict(m, d[c(1, 40, 90), 1:4], type = "prob"), 5)
m <- bag(as.matrix(d[, 1:4]), d$Species, B = 2, vars = NULL, bagControl = shares(oob = FALSE))
m
summary(m)
predict(m, d[c(1, 40, 90), 1:4])

# Classes so rare that a sample holds one row of them, or none.
traced <- bagControl(function(x, y, ...) cat(rownames(x), names(x), y, "\n"),
  function(object, x) x[, 1], function(x, type) x, downSample = TRUE, oob = FALSE)
x <- data.frame(a = 1:10, b = 11:20, c = 21:30)
m <- bag(x, factor(rep(c("u", "v"), c(8, 2))), B = 15, vars = 1.5, bagControl = traced)
m
m <- bag(x, rep(c("u", "v"), c(8, 2)), B = 8, vars = 9, bagControl = traced)
runif(1)
for (bad in expression(bag(x, 1:10), bag(x, 1:10, bagControl = bagControl()), predict(m),
                       bag(x, 1:10, vars = 0, bagControl = linear)))
  cat(tryCatch(eval(bad), error = conditionMessage), "\n")
s <- summary(m)
for (width in 66:72) { options(width = width); s$call <- quote(f(aaaaaaaaaa, bbbbbbbbbb, cccccccccc, dddddddddd, eeeeeeeeee, ff, g)); print(s) }
