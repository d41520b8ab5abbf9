# Every type and kernel of svm, seeded probabilities and cross-validation, and common mistakes.
library(e1071)
options(digits = 5)
x <- iris[, 1:4]
y <- iris$Species
set.seed(1)
fit <- svm(Species ~ ., iris[150:1, ], probability = TRUE, cross = 3)
names(fit)
fit[c("probA", "probB", "rho", "accuracies", "x.scale")]
predict(fit, iris[c(1, 71, 134), ], probability = TRUE, decision.values = TRUE)
head(fit$coefs, 3)
head(fit$SV, 2)
runif(1)
fit <- svm(factor(am) ~ wt + factor(cyl) * hp, mtcars, probability = TRUE, class.weights = "inverse")
fit$scaled
attr(predict(fit, mtcars[c(1, 3, 5), ], probability = TRUE), "probabilities")
suppressWarnings(summary(svm(mpg ~ wt, mtcars, cross = 3, type = "nu-regression", kernel = "sigmoid")))
svm(mpg ~ wt, mtcars, probability = TRUE)
summary(svm(x, cross = 2))
predict(svm(x), x[1:3, ], decision.values = TRUE)
svm(x, y, type = "nu-classification", nu = 0.2)
table(fitted(svm(am ~ wt, mtcars, type = "C", subset = cyl > 4)))
predict(svm(unname(as.matrix(x)), y), unname(as.matrix(x))[c(1, 150), ])
predict(svm(cars$speed, cars$dist), c(10, 20))
coef(svm(mpg ~ wt + hp, mtcars, kernel = "linear"))
gappy <- svm(airquality[, 2:4], airquality$Ozone, na.action = na.exclude)
head(fitted(gappy), 7)
predict(gappy, airquality[4:7, 2:4], na.action = na.exclude)
runif(1)
why <- function(expr) tryCatch({ expr; "ok" }, error = conditionMessage, warning = conditionMessage)
writeLines(c(
  why(svm(x, y, cost = 0)), why(svm(x, y, gamma = -1)), why(svm(x, y, kernel = "foo")),
  why(svm(x, y, cross = 200)), why(svm(x, as.character(y))), why(svm(x, y[-1])),
  why(svm(x[1:50, ], y[1:50])), why(svm(x, rep(1, 150))), why(svm(x, y, class.weights = 1:3)),
  why(svm(x, y, class.weights = c(a = 1))), why(svm(cbind(x, a = 1, b = 2), y)),
  why(svm(x[1:60, ], y[1:60], type = "nu-cl", nu = 0.9)), why(svm(x, x[, 1], type = "C")),
  why(svm(x[1, ], 1)), why(svm(x, x[, 1], epsilon = 100)), why(coef(svm(x, y))),
  why(predict(svm(x, y), x[, 1:2])), why(predict(svm(x, y), x, probability = TRUE)),
  why(predict(svm(x, y), x[0, ]))))
