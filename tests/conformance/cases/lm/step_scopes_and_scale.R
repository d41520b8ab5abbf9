# Scopes given as fits, labels and bounds that do not hold; Mallows' Cp.
problem <- function(expr) tryCatch(expr, condition = function(e) conditionMessage(e))
d <- transform(mtcars, cyl = factor(cyl), am = factor(am))
m <- lm(mpg ~ wt + cyl, d)
step(lm(mpg ~ 1, d), scope = list(lower = lm(mpg ~ 1, d), upper = m), direction = "forward")
step(m, scope = list(upper = ~ wt * cyl + hp), scale = 6)$anova
problem(step(m, scope = ~ hp))
problem(step(m, scope = list(lower = ~ hp)))
class(step(aov(mpg ~ wt + drat, d), trace = 0))
drop1(m, "wt", scale = 5)
add1(m, c("hp", "wt:cyl"))
suppressWarnings(add1(lm(Wind ~ Temp, airquality), ~ . + Ozone + Day, test = "F"))
anova(m, lm(mpg ~ wt, d), test = "Cp")
