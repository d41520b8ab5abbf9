vars <- c("wt","hp","qsec")
fits <- lapply(vars, function(v) lm(paste("mpg ~", v), data=mtcars))
sapply(fits, function(f) summary(f)$r.squared)
fits[[1]]
do.call(anova, fits)
for (v in vars[1:2]) print(coef(lm(mpg ~ get(v), mtcars)))
lm(mtcars[,1] ~ mtcars[,"wt"] + as.matrix(mtcars[,3:4]))
lm(mtcars$mpg ~ ., data=mtcars[,5:6])
eval(bquote(lm(mpg ~ .(as.name("wt")), mtcars)))
do.call("lm", list(mpg ~ wt, data=quote(mtcars)))
by(mtcars, mtcars$am, function(d) coef(lm(mpg ~ wt, d)))
f <- y ~ a*b + log(c)
attr(terms(f), "term.labels"); length(f); f[[3]]; f[-2]
f[[2]] <- as.name("z"); f
as.character(f)
DF2formula(cars)
rownames(attr(terms(mpg ~ ., data=mtcars[1:3]), "factors"))
head(model.matrix(~ . - 1, iris), 2)
head(model.matrix(~ Species, iris, contrasts.arg=list(Species=contrasts(iris$Species, contrasts=FALSE))), 2)
model.matrix(Ozone ~ ., model.frame(Ozone ~ ., airquality[4:6,], na.action=na.pass))
dim(model.matrix(Ozone ~ ., airquality, na.action=na.pass))
d <- transform(warpbreaks, tension=relevel(tension, ref="H"))
contrasts(d$tension) <- MASS::contr.sdif(3)
coef(lm(breaks ~ tension, d))
op <- options(contrasts=c("contr.sum","contr.poly")); dummy.coef(lm(breaks ~ wool*tension, warpbreaks)); options(op)
dummy.coef(lm(mpg ~ wt*factor(am), mtcars))
lm(scale(mpg) ~ scale(wt), mtcars)
lm(mpg ~ wt, mtcars, weight=hp, sub=cyl>4)
lm(mpg ~ wt, mtcars, family=binomial)$rank
predict(lm(mtcars$mpg ~ mtcars$wt), data.frame(wt=1:2))[1:2]
m <- lm(mpg ~ wt, mtcars); names(m$coefficients) <- c("a","b"); m
m <- lm(mpg ~ factor(cyl), mtcars); m$xlevels[[1]] <- union(m$xlevels[[1]], "5"); m$xlevels
summary(lm(mpg ~ wt, mtcars))[c("r.squared","sigma")]
print(anova(fits[[1]]), signif.stars=FALSE)
round(anova(fits[[1]]), 2)
as.data.frame(anova(fits[[1]]))
anova(fits[[1]])[, 1:2]

# Not run, since rformula refuses these lines or prints something else for them:
# update(f, sqrt(.) ~ . + (a > 2))
# summary(lm(factor(am) ~ wt, mtcars))
# m <- lm(mpg ~ wt, mtcars); m$residuals <- NULL; m$fitted.values <- NULL; m$qr$qr <- NULL; predict(m, data.frame(wt=2))
