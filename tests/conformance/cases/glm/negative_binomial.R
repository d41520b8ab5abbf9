library(MASS)
fit <- glm.nb(Days ~ Sex + Age + Lrn, data = quine)
fit
logLik(fit); BIC(fit); fit$SE.theta; fit$twologlik
suppressWarnings(anova(fit))
drop1(fit, test = "Chisq")
coef(update(fit, . ~ . - Lrn))
step(fit, trace = 0)$call
suppressMessages(confint(fit))
predict(fit, quine[1:2, ], se.fit = TRUE)
head(residuals(fit), 3); head(rstandard(fit), 3)
summary(glm.nb(breaks ~ wool + offset(log(as.numeric(tension))), warpbreaks, subset = breaks > 10))
coef(glm.nb(breaks ~ tension, warpbreaks, link = sqrt))
extractAIC(fit); invisible(step(fit))
