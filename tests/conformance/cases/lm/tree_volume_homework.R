data(trees)
attach(trees)
fit=lm(Volume~Girth+Height)
summary(fit)$coef
summary(fit)$adj.r
fit$coeff
fit$fitted[1:4]
fit$resid[1:4]
fit$df
anova(fit)$"Mean Sq"
anova(fit)[3,3]
anova(fit)["Residuals", "Sum Sq"]
confint(fit, "Girth", level=.99)
confint(fit, 2:3, .9)
predict(fit, list(Girth=10, Height=70), int="p")
predict(fit, data.frame(Girth=c(10,12), Height=70), interval="conf", se=T)
head(predict(fit, data=trees[1:3,]))
head(predict(fit, new=trees[1:3,], type="resp"))
infl <- lm.influence(fit)
head(rstandard(fit, infl))
head(rstudent(fit, infl=infl))
head(cooks.distance(fit, infl))
head(dffits(fit, infl))
head(dfbetas(fit, infl))
head(covratio(fit, infl))
head(hatvalues(fit, infl))
which(cooks.distance(fit) > 4/nrow(trees))
summary(influence.measures(fit))
ls <- lsfit(cbind(Girth, Height), Volume)
ls.print(ls)
round(ls.diag(ls)$hat[1:3], 4)
ls.diag(ls)$std.err
X <- model.matrix(fit)
solve(t(X)%*%X)%*%t(X)%*%Volume
vcov(summary(fit))
fit2 <- lm(log(Volume)~log(Girth)+offset(log(Height)))
summary(fit2)
AIC(fit, fit2)
lm(Volume~I(Girth^2*Height)-1)
pure <- lm(Volume ~ factor(Girth))
anova(lm(Volume ~ Girth), pure)
print(summary(fit), digits=3, signif.stars=F)
print(fit, digits=3)
format(formula(fit))
deparse(fit$call)
all.vars(formula(fit))
sigma(fit)^2
kappa(fit)
names(summary(fit))
str(coef(fit))
with(summary(fit), pf(fstatistic[1], fstatistic[2], fstatistic[3], lower=F))
detach(trees)
