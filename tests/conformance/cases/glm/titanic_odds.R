t <- as.data.frame(Titanic)
m <- glm(Survived ~ Class + Sex + Age, binomial, t, weights=Freq)
summary(m)
nobs(m); df.residual(m); BIC(m)
anova(m, update(m, . ~ . + Class:Sex), test="LRT")
long <- t[rep(seq_len(nrow(t)), t$Freq), 1:4]
f <- glm(Survived=="Yes" ~ Class*Sex*Age, data=long, family=binomial())
anova(f)
predict(f, expand.grid(Class="Crew", Sex="Male", Age=c("Child","Adult")), type="response")
car::vif(m)
car::Anova(m)
exp(confint(m, "SexFemale", level=.9))
tryCatch(glm(Survived ~ Class, data=long), error = function(e) cat(conditionMessage(e), "\n"))
tryCatch(glm(as.character(Survived) ~ Class, binomial, long), error = function(e) cat(conditionMessage(e), "\n"))
tryCatch(glm(as.numeric(Survived) ~ Class, binomial, long), error = function(e) cat(conditionMessage(e), "\n"))
wide <- reshape(t, direction="wide", idvar=c("Class","Sex","Age"), timevar="Survived")
w <- glm(cbind(Freq.Yes, Freq.No) ~ Class + Sex, binomial, wide)
w$prior.weights[1:5]
round(resid(w, "pearson"), 2)
hatvalues(w)
summary(update(w, family=quasibinomial))$dispersion
step(w, ~ . + Age + Class:Sex, trace=1)$aic
sep <- glm(am ~ mpg + wt + qsec + hp, binomial, mtcars)
sep$converged
glm(vs ~ mpg, binomial("cloglog"), mtcars)$coef
glm(vs ~ mpg, binomial("cauchit"), mtcars)$coef
tryCatch(glm(vs ~ mpg, binomial("log"), mtcars), error = function(e) cat(conditionMessage(e), "\n"))
glm(carb ~ hp, poisson("sqrt"), mtcars)$coef
glm(carb ~ hp, poisson("identity"), mtcars)$iter
glm(mpg ~ hp, inverse.gaussian, mtcars)
glm(mpg ~ hp, gaussian("log"), mtcars)$dev
glm(mpg ~ hp, poisson, mtcars[1:3,])$aic
glm(mpg ~ hp, quasi(power(1/3), "mu"), mtcars)$coef
binomial()$linkfun(c(0,.5,1)); binomial("cauchit")$linkfun(c(0,.1,.5,1)); poisson()$dev.resids(0:2, 1, 1)
m$family; family(m)$link; m$method; head(m$data, 1)
tryCatch(predict(m, type="class"), error = function(e) cat(conditionMessage(e), "\n"))
tryCatch(predict(m, long[1:2,], type="prob"), error = function(e) cat(conditionMessage(e), "\n"))
effects(m)[1:2]
set.seed(1); head(simulate(glm(mpg ~ wt, Gamma, mtcars), 2), 2)
confint(glm(mpg ~ wt, data=mtcars))

# Not run, since rformula refuses these lines or prints something else for them:
# f
# lmtest::lrtest(m)
