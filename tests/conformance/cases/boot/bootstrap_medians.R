library(boot)
set.seed(11)
b <- boot(faithful$eruptions, function(x, i) median(x[i]), R=300)
b
boot.ci(b, type=c("perc","norm"))
boot.ci(b, conf=.9, type="perc")$percent[4:5]
rsq <- function(formula, data, indices) summary(lm(formula, data[indices,]))$r.square
b2 <- boot(data=mtcars, statistic=rsq, R=200, formula=mpg ~ wt)
boot.ci(b2, type="bca")
plot(b2)
summary(b2$t)
broom::tidy(b2, conf.int=TRUE)
b3 <- boot(cars, function(d, i) coef(lm(dist ~ speed, d, subset=i)), 100)
apply(b3$t, 2, sd)
boot.ci(b3, index=2, type="norm")
plot(b3, index=2)
corr(cbind(cars$speed, cars$dist))
b4 <- boot(cars, corr, R=50, stype="w")
b4
g <- glm(am ~ wt, binomial, mtcars)
cv.glm(mtcars, g, function(r, pi=0) mean(abs(r-pi) > .5), K=8)$delta
inv.logit(coef(g))

# Not run, since rformula refuses these lines or prints something else for them:
# boot.ci(b2, type="basic", h=log, hinv=exp)
# boot.ci(b2, type="perc", t0=b2$t0^2, t=b2$t[,1]^2)
# head(glm.diag(g)$cook)
