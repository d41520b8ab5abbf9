# Splines and polynomials with missing values, ties and several variables.
library(splines)
round(ns(c(1, NA, 3, 7, 9), 3)[, ], 6)
attr(suppressWarnings(ns(c(0, 0, 0, 0, 0, 0, 1, 2, 3, 4), df = 4)), "knots")
round(predict(ns(1:10, 3), c(0, 4.5, 12))[, ], 6)
predict(poly(1:10, 2), c(1.5, 20))
poly(1:4, c(2, 1, 4, 3), degree = 2, raw = TRUE)
predict(lm(mpg ~ poly(wt, hp, degree = 2) + scale(qsec, scale = FALSE), mtcars), mtcars[1:2, ])
