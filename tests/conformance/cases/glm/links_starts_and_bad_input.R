# Unusual links, starting values, zero weights and errors.
m <- glm(am ~ wt + hp, binomial, mtcars)
g <- glm(mpg ~ wt + factor(cyl), Gamma, mtcars)
n <- glm(mpg ~ wt + qsec, data = mtcars)
e <- glm(cbind(ncases, ncontrols) ~ agegp + tobgp, binomial, esoph)
glm(mpg ~ wt, poisson, mtcars[1:3, ])
glm(am ~ wt, binomial, mtcars, trace = TRUE)$iter
glm(am ~ wt, binomial, mtcars, start = c(1, -1), maxit = 50)$iter
tryCatch(glm(am ~ wt, binomial, mtcars, start = 1), error = conditionMessage)
tryCatch(glm(am ~ wt, binomial("log"), mtcars), error = conditionMessage)
glm(carb ~ hp, poisson("identity"), mtcars)
glm(carb ~ hp, poisson(sqrt), mtcars)
glm(am ~ wt, binomial(cauchit), mtcars)
glm(mpg ~ wt, quasi(power(1/3), mu), mtcars)
summary(glm(mpg ~ wt, inverse.gaussian, mtcars))
tryCatch(glm(am ~ wt, gaussian("log"), mtcars), error = conditionMessage)
summary(glm(mpg ~ wt, data = mtcars, weights = am))
summary(glm(carb ~ wt, poisson, mtcars, weights = am))
summary(glm(mpg ~ wt, data = mtcars[c(1, 3), ]))$coefficients
tryCatch(glm(-carb ~ wt, poisson, mtcars), error = conditionMessage)
tryCatch(glm(am ~ wt, binomial, mtcars, weights = -wt), error = conditionMessage)
tryCatch(glm(am ~ log(vs), binomial, mtcars), error = conditionMessage)
glm(am ~ wt, binomial, mtcars, contrasts = NULL, x = TRUE)$x[1:2, ]
b <- binomial()
b$linkfun(c(a = 0, b = 0.2, c = 1))
b$linkinv(c(-40, 0, 40))
b$mu.eta(c(0, 40))
b$variance(0.3)
b$dev.resids(c(0, 1), c(0.2, 0.4), 1)
poisson()$linkinv(-100)
Gamma()$dev.resids(1, 2, 1)
binomial(link = make.link("probit"))$link
l <- "cloglog"
binomial(l)
glm(mtcars$am ~ mtcars$wt, family = binomial)
glm(carb ~ 0 + wt + offset(log(hp)), poisson, mtcars)
glm(am ~ wt, binomial, mtcars, mustart = rep(0.5, 32))$iter
glm(am ~ wt, binomial, mtcars, subset = cyl > 4)
