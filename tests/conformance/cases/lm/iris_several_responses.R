fit <- lm(cbind(Sepal.Length, Petal.Length) ~ Species + Petal.Width, iris)
fit
anova(fit)
anova(fit, test="Wilks")
small <- update(fit, . ~ . - Petal.Width)
anova(small, fit)
head(resid(fit), 3)
predict(fit, iris[c(1,51),])
m <- manova(cbind(Sepal.Length, Petal.Length) ~ Species, data=iris)
m
summary(m)
summary(m, test="Hotelling")
summary.aov(m)
summary(m)$stats
summary(m)$SS
summary(m)$Eigenvalues
summary(manova(fit), test="Roy")
confint(small)
sigma(fit)

# Not run, since rformula refuses these lines or prints something else for them:
# head(hatvalues(fit), 3)
