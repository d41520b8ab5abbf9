# Polynomials, steps and splines for wages.
library(ISLR); library(splines); library(boot)
set.seed(7)
W <- Wage[sample(nrow(Wage), 600), ]
fits <- lapply(1:5, function(d) lm(wage ~ poly(age, d), data = W))
do.call(anova, fits)
coef(summary(lm(wage ~ cbind(age, age^2), data = W)))
errs <- rep(NA, 6)
for (i in 2:6) {
  W$age.cut <- cut(W$age, i)
  errs[i] <- cv.glm(W, glm(wage ~ age.cut, data = W), K = 10)$delta[2]
}
errs; which.min(errs)
table(cut(W$age, 4), W$jobclass)
grid <- seq(from = min(W$age), to = max(W$age), length.out = 4)
fit <- lm(wage ~ bs(age, knots = c(25, 40, 60)), data = W)
pred <- predict(fit, newdata = list(age = grid), se = T)
bands <- cbind(pred$fit + 2 * pred$se, pred$fit - 2 * pred$se)
bands
attr(bs(W$age, df = 6), "knots")
high <- glm(I(wage > 200) ~ ns(age, 3) + education, data = W, family = binomial, subset = education != "1. < HS Grad")
anova(high, test = "Chisq")
s <- smooth.spline(W$age, W$wage, df = 6)
round(predict(s, grid)$y, 2)
predict(loess(wage ~ age, span = .5, data = W), data.frame(age = grid))
pdf(NULL)
plot(W$age, W$wage, cex = .5, col = "darkgrey"); matlines(grid, bands, lty = 3); rug(W$age)
contrasts(W$health_ins)
model.tables(aov(wage ~ jobclass + health, W), "means")
TukeyHSD(aov(logwage ~ race, W))
