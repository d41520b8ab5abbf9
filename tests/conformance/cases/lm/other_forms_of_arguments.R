# The less common forms that the arguments of lm, glm, nls and their methods may take.
d <- transform(mtcars, cyl = factor(cyl), twice = 2 * wt)
m <- lm(mpg ~ wt + cyl, d)
g <- glm(am ~ wt + hp, binomial, d)
curve <- nls(mpg ~ a + b / wt, list2env(d), c(a = 1, b = 10), control = c(maxiter = 80))
types <- function(table) unname(sapply(table, typeof))
types(anova(g))
types(anova(lm(cbind(mpg, hp) ~ wt, d)))
types(anova(curve, m))
anova(curve, m)
curve$dataClasses
predict(curve, list2env(list(wt = 2)))

printCoefmat(coef(summary(lm(mpg ~ disp + hp, d))), zap.ind = c(1, 2, 4))
printCoefmat(coef(summary(m))[0, ])
confint(m, 0.95)
coef(lm(cbind(mpg, hp) ~ wt + twice, d), complete = FALSE)
coef(aov(yield ~ N + Error(block), npk))
coef(summary(aov(m)))
logLik(glm(carb ~ wt, quasipoisson, d))
class(effects(g))
gaps <- glm(Ozone ~ Wind, poisson, airquality, na.action = na.exclude)
names(attributes(residuals(gaps, type = "partial")))
predict(m, d[1, ], rankdeficient = "non-estim")
str(attr(simulate(m, seed = 3), "seed"))
update(m, . ~ wt, d[1:10, ])$call
step(lm(mpg ~ wt + drat, d), trace = -1, keep = NULL)$call

rstandard(g, influence(g), "pearson")[1:3]
cooks.distance(g, dispersion = 2)[1:3]
names(influence(m, do.coef = FALSE))
hat(m$qr)[1:3]
hat(d[1:5, c("wt", "hp")])
lsfit(d$wt, d[c("mpg", "hp")])$coefficients
variable.names(d[1:3])

attr(C(d$cyl, contr.treatment, base = 2), "contrasts")
attributes(poly(scale(1:5), 2))$coefs
poly(factor(c(1, 2, 4)), 2, raw = TRUE)[, 2]
predict(poly(1:5, c(2, 1, 5, 3, 9), degree = 2), cbind(1:2, 3:4))
model.frame(Ozone ~ Wind, structure(airquality[4:5, ], na.action = "na.pass"))
labels(terms(mpg ~ ., data = as.matrix(mtcars[1:3])))
cat(try(lm(mpg ~ wt, d, weights = cbind(wt, hp)), silent = TRUE) |> attr("condition") |> conditionMessage(), "\n")
