m <- lm(dist ~ speed, cars)
w <- 1/fitted(lm(abs(resid(m)) ~ fitted(m)))^2
wm <- lm(dist ~ speed, cars, weights=w)
summary(wm)
anova(wm)
head(weighted.residuals(wm)); head(weights(wm))
predict(wm, data.frame(speed=20), interval="pred", weights=.005)
plot(wm, which=1:6)
aq <- lm(Ozone ~ ., airquality, na.action=na.exclude)
length(resid(aq)); nobs(aq); na.action(aq)[1:3]
airquality$pred <- predict(aq); head(airquality)
cor(airquality$pred, airquality$Ozone, use="complete")
summary(aq, cor=T)
effects(m)[1:3]
qr.R(m$qr)
cov2cor(vcov(m))
set.seed(1); head(simulate(m, 2), 2)
influence(m)$sigma[1:2]
case.names(m)[1:2]; variable.names(m); labels(m)
unlist(lm.fit(cbind(1, cars$speed), cars$dist)[c("coefficients","rank")])
lsfit(airquality$Wind, airquality$Ozone)$coef
cars2 <- cars; cars2$dist[1] <- 0
tryCatch(lm(log(dist) ~ speed, cars2), error = function(e) cat(conditionMessage(e), "\n"))
logLik(m, REML=TRUE)
nobs(m, use.fallback=TRUE)
vcov(m, type="HC1")
printCoefmat(coef(summary(m)), P.values=TRUE, has.Pvalue=TRUE, digits=3)
print(summary(m), concise=TRUE)
is(m, "lm"); inherits(m, "glm"); attributes(m)$names

# Not run, since rformula refuses these lines or prints something else for them:
# head(proj(m), 2)
# head(expand.model.frame(lm(mpg ~ wt, mtcars), ~ hp), 2)
# .lm.fit(cbind(1, cars$speed), cars$dist)$coefficients
