head(simulate(glm(am ~ wt, binomial, mtcars), 2, seed = 1))
head(simulate(glm(factor(am, labels = c("a", "m")) ~ wt, binomial, mtcars), 2, seed = 2))
simulate(glm(cbind(ncases, ncontrols) ~ agegp, binomial, esoph), seed = 3)$sim_1[20:25, ]
set.seed(4)
head(simulate(glm(breaks ~ wool, poisson, warpbreaks), 3))
head(simulate(glm(dist ~ speed, gaussian("log"), cars), 2))
head(simulate(lm(dist ~ speed, cars, weights = speed), 2))
