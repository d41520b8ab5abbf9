# Discriminant analysis from formulas and matrices, with leave-one-out and common mistakes.
library(MASS)
options(digits = 5)
x <- iris[, 1:4]
y <- iris$Species
set.seed(1)
fit <- lda(Species ~ ., iris)
fit
names(fit)
lapply(predict(fit), tail, 2)
runif(1)
predict(fit, iris[c(71, 134), ], prior = c(0.1, 0.1, 0.8), dimen = 1)
lda(x, y, method = "mle")
lda(as.matrix(x), y, CV = TRUE)$posterior[c(71, 134), ]
lda(am ~ wt + factor(cyl), mtcars, subset = hp > 70)
curved <- qda(Species ~ ., data = iris)
curved
curved$scaling[, , 2]
curved$ldet
predict(curved, iris[c(71, 134), ])
qda(x, y, CV = TRUE)$posterior[c(71, 134), ]
qda(x, y, CV = TRUE, method = "mle")$posterior[c(71, 134), ]
lda(x, y, CV = TRUE, method = "mle")$posterior[c(71, 134), ]
names(qda(Species ~ ., iris, CV = TRUE))
suppressWarnings(predict(fit, x[1:2, ] * c(NA, 1)))
suppressWarnings(predict(lda(x[51:150, ], y[51:150]), x[c(71, 134), ]))
runif(1)
why <- function(expr) tryCatch({ expr; "ok" }, error = conditionMessage, warning = conditionMessage)
writeLines(c(
  why(lda(x, y[-1])), why(lda(x * NA, y)), why(lda(cbind(x, 1), y)), why(lda(cbind(x, 1, 2), y)),
  why(lda(cbind(x, x), y)), why(lda(x[1:100, ], y[1:100])), why(qda(x[1:100, ], y[1:100])),
  why(qda(cbind(x, x), y)), why(lda(x, y, prior = 1:3)), why(lda(x, y, prior = c(0.5, 0.5))),
  why(predict(lda(x, y), x[, 1:2])), why(predict(lda(x, y), x[, 4:1])), why(lda(x[, 1], y))))
