# Contrasts set on a factor, inside a formula, and by a user's own function.
d <- transform(mtcars, cyl = factor(cyl), am = factor(am))
f <- d$cyl
contrasts(f) <- c(1, 0, -1)
round(contrasts(f), 5)
contrasts(f, 1) <- c(1, 0, -1)
contrasts(f)
contrasts(f) <- "contr.SAS"
contrasts(f)
contrasts(c(TRUE, FALSE))
round(contr.poly(3, scores = c(1, 2, 5)), 5)
coef(lm(mpg ~ C(cyl, helmert) + C(am, treatment, base = 2), d))
contr.doubled <- function(n, ...) contr.sum(n) * 2
coef(lm(mpg ~ cyl, d, contrasts = list(cyl = "contr.doubled")))
model.matrix(~ cyl, d[1:3, ], contrasts.arg = list(cyl = contrasts(d$cyl, contrasts = FALSE)))
