# Zero weights and an offset, through every method.
d <- transform(mtcars, cyl = factor(cyl), am = factor(am))
w <- lm(mpg ~ wt + cyl, d, weights = c(0, 0, rep(1:3, 10)), offset = hp / 100)
names(w)
summary(w)
drop1(w, test = "F")
add1(w, ~ . + qsec + wt:cyl, test = "Chisq")
head(cbind(hatvalues(w), rstudent(w), cooks.distance(w)), 3)
head(resid(w, "partial"), 3)
c(logLik(w), logLik(w, REML = TRUE), extractAIC(w), sigma(w))
predict(w, d[1:2, ], interval = "prediction", weights = ~ hp, se.fit = TRUE)
predict(w, d[1:2, ], type = "terms", se.fit = TRUE)
step(w)$anova
