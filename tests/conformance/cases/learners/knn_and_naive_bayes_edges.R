# Neighbours among tied distances; naive Bayes on text, logicals and gaps.
library(class)
library(e1071)
set.seed(1)
for (i in 1:30) {
  x <- matrix(round(rnorm(600), i %% 3), 300)
  y <- factor(sample(3, 300, TRUE), 1:4)
  found <- knn(x[1:200, ], x[-(1:200), ], y[1:200], k = i, l = if (i %% 5) 0 else i %/% 2, prob = TRUE)
  others <- knn.cv(x, y, k = i)
  cat(i, sum(as.integer(found) * 1:100, na.rm = TRUE), sum(attr(found, "prob")), sum(others == y), runif(1), "\n")
}
why <- function(expr) tryCatch({ expr; "ok" }, error = conditionMessage, warning = conditionMessage)
x <- iris[, 1:4]
y <- iris$Species
writeLines(c(
  why(knn(x, x, y[-1])), why(knn(x, x[, 1:2], y)), why(knn(x, x * NA, y)), why(knn(x, x, y, k = 200)),
  why(knn(x, x, y, k = 0)), why(knn(x[, 1], x[, 1], y)), why(knn(matrix(1, 2000), 1, rep(1:2, 1000))),
  why(knn(x, x, iris[5])), why(naiveBayes(Species ~ Sepal.Length * Sepal.Width, iris))))
knn(x, unlist(x[1, ]), y)
knn(x, x[0, ], y)
d <- data.frame(y, size = x[, 1], text = c("a", "b", "c"), flag = x[, 2] > 3)
d$size[c(2, 60)] <- NA
fit <- naiveBayes(y ~ ., d, laplace = 1)
fit
fit$isnumeric
predict(fit, d[c(2, 51, 150), ], type = "raw")
predict(fit, transform(d[c(2, 51), ], text = "z"), type = "raw")
predict(fit, d[51:53, 1:2])
predict(naiveBayes(flag ~ size, d), d[c(1, 51), ])
table(predict(naiveBayes(am ~ wt, mtcars, subset = cyl > 4), mtcars))
predict(naiveBayes(Survived ~ ., Titanic), as.data.frame(Titanic)[1:3, ], type = "raw")
