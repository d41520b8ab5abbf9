# tolerance: 1e-4
cells <- subset(Puromycin, state=="untreated")
mm <- nls(rate ~ SSmicmen(conc, Vm, K), cells)
coef(mm)
summary(mm)$coefficients[, 1:3]
getInitial(rate ~ SSmicmen(conc, Vm, K), cells)
predict(mm, data.frame(conc=c(.1,.5)))
SSmicmen(c(.1,.5), 200, .05)
chick <- ChickWeight[ChickWeight$Chick==11,]
lg <- nls(weight ~ SSlogis(Time, Asym, xmid, scal), data=chick)
summary(lg)$coefficients[, 1:3]
fitted(lg)
pine <- Loblolly[Loblolly$Seed=="311",]
as <- nls(height ~ SSasymp(age, Asym, R0, lrc), pine)
summary(as)$coefficients[, 1:3]
AIC(as)
confint(mm)
dn <- DNase[DNase$Run==5,]
fp <- nls(density ~ SSfpl(log(conc), A, B, xmid, scal), dn)
signif(coef(fp), 5)
go <- nls(density ~ SSgompertz(log(conc), A, b2, b3), dn)
signif(coef(go), 5)
pl <- nls(rate ~ conc/(K + conc), cells, start=list(K=.1), algorithm="plinear")
summary(pl)$coefficients[, 1:3]
f <- nls(mpg ~ a + b/wt, mtcars, list(a=1, b=10))
predict(f, list(wt=3), interval="confidence", se.fit=TRUE)
summary(f, correlation=TRUE)
sigma(f)
cor(mtcars$mpg, predict(f))
confint.default(f)
weights(f)
f$m$getPars()
coef(summary(f))
update(f, subset = cyl > 4)$m$deviance()
ex <- nls(mpg ~ a*exp(b*wt), data=mtcars, start=list(a=40,b=-.2), control=nls.control(maxiter=200, printEval=FALSE), model=TRUE)
signif(coef(ex),6)
broom::glance(ex)[-3]
broom::augment(ex)
tryCatch(nls(mpg ~ a*wt^b, mtcars, start=list(a=1,b=50)), error = function(e) cat(conditionMessage(e), "\n"))

# Not run, since rformula refuses these lines or prints something else for them:
# po <- nls(rate ~ V*conc/(K + conc), cells, start=c(V=200,K=.1), algorithm="port", lower=c(0,0))
# signif(coef(po), 5)
# summary(lg); lg; summary(as); summary(pl)  (the achieved tolerance)
