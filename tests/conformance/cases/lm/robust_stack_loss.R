library(MASS)
h <- rlm(stack.loss ~ ., stackloss)
summary(h)
anova(h)
plot(h, which=1)
par(mfrow=c(2,2)); plot(h)
data.frame(r=h$resid, w=h$w)[order(h$w)[1:3],]
b <- rlm(stack.loss ~ ., data=stackloss, psi=psi.bisquare, maxit=50)
coef(b)
summary(rlm(stack.loss ~ Air.Flow, stackloss, psi="psi.hampel"))$coef
predict(h, stackloss[1:2,], se.fit=TRUE)
confint.default(h)
head(hatvalues(h)); head(cooks.distance(h)); head(rstandard(h))
head(model.matrix(h), 2)
head(residuals(h), 2)
formula(h)
AIC(h)
sigma(h)
update(h, . ~ . - Acid.Conc.)
summary(h, correlation=TRUE)
lmtest::coeftest(h)
broom::tidy(h)
r <- lm.ridge(Employed ~ ., longley, lambda=seq(0,.1,.01))
MASS::select(r)
which.min(r$GCV)
bc <- boxcox(stack.loss ~ ., data=stackloss, lambda=seq(-1,1,.1))
bc$x[which.max(bc$y)]
boxcox(lm(stack.loss ~ 1, stackloss), plotit=F)$y[1:3]
fractions(c(.25, 1/3, 2))

# Not run, since rformula refuses these lines or prints something else for them:
# set.seed(1); coef(rlm(stack.loss ~ ., stackloss, method="MM"))
# huber(stackloss$stack.loss)
# fitdistr(stackloss$stack.loss, "t", df=5)$estimate
