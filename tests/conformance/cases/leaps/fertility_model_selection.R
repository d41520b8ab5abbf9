library(leaps)
sw <- swiss
r <- regsubsets(Fertility ~ ., sw, nbest=2, method="exh")
s <- summary(r)
with(s, round(cbind(which, rsq, adjr2, cp, bic), 2))
coef(r, which.min(s$bic))
summary(regsubsets(Fertility ~ ., data=sw, nvmax=NULL, force.in=1))$outmat
summary(regsubsets(Fertility ~ ., data=sw, subset=1:30))$rss
summary(r, matrix.logical=TRUE)
plot(r, scale="adjr2")
predict.regsubsets <- function(object, newdata, id, ...) { form <- as.formula(object$call[[2]]); mat <- model.matrix(form, newdata); ci <- coef(object, id=id); mat[, names(ci)] %*% ci }
head(predict(r, sw, id=3), 2)
leaps(sw[,-1], sw[,1], names=names(sw)[-1], nbest=1, method="adjr2")
null <- lm(Fertility ~ 1, sw); full <- lm(Fertility ~ ., sw)
step(null, scope=list(lower=null, upper=full), direction="forward", data=sw)
step(null, formula(full), dir="both", test="F", trace=0)$anova
step(full, scale=summary(full)$sigma^2, trace=0)$anova
add1(null, full, test="F")
drop1(full, ~ Education + Catholic, test="F")
MASS::stepAIC(full, direction="both", trace=FALSE)$anova
MASS::dropterm(full, test="F", sorted=TRUE)
MASS::addterm(null, full, test="F", trace=FALSE)
extractAIC(full, k=log(47))
sum((resid(full)/(1-hatvalues(full)))^2)
BIC(null, full)

# Not run, since rformula refuses these lines or prints something else for them:
# summary(regsubsets(Fertility ~ ., data=sw, method="seqrep"))$which
# step(full, trace=0, keep=function(m, aic) list(k=length(coef(m)), aic=aic))$keep
