# A regression write-up with the whole round of diagnostics.
suppressPackageStartupMessages({library(MASS); library(car); library(lmtest); library(sandwich)})
str(UScrime[1:5])
round(cor(UScrime)[, "y"], 2)
full <- lm(log(y) ~ ., data = UScrime)
sort(vif(full), decreasing = TRUE)[1:4]
m <- stepAIC(full, k = log(nrow(UScrime)), trace = FALSE)
m$anova
shapiro.test(rstandard(m))
bptest(m); dwtest(m); resettest(m)
durbinWatsonTest(residuals(m))
robust <- coeftest(m, vcov = vcovHC(m, "HC1"))
round(robust, 3)
robust[, "Std. Error"] / summary(m)$coef[, 2]
confint(robust)
cooks <- cooks.distance(m)
UScrime[cooks > 4 / length(cooks), c("Po1", "y")]
which(hatvalues(m) > 2 * mean(hatvalues(m)))
bc <- boxcox(y ~ Po1 + Ineq + Ed, data = UScrime, lambda = seq(-1, 1, 0.1), plotit = FALSE)
bc$x[which.max(bc$y)]
huber <- rlm(formula(m), data = UScrime)
cbind(ols = coef(m), huber = coef(huber), bisquare = coef(update(huber, psi = psi.bisquare, maxit = 50)))
head(data.frame(state = rownames(UScrime), resid = huber$resid, weight = huber$w)[order(huber$w), ], 4)
PRESS <- function(fit) sum((resid(fit) / (1 - lm.influence(fit)$hat))^2)
c(full = PRESS(full), reduced = PRESS(m))
AIC(full, m)
X <- model.matrix(m); kappa(X, exact = TRUE)
t(solve(crossprod(X)) %*% t(X) %*% log(UScrime$y))
ridge <- lm.ridge(log(y) ~ Po1 + Po2 + Ed, UScrime, lambda = c(0, 1, 10))
ridge; ridge$GCV; select(ridge)
