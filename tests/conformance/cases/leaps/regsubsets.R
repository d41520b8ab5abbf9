library(leaps)
hitters <- na.omit(ISLR::Hitters)
best <- regsubsets(Salary ~ ., hitters, nvmax = 19)
s <- summary(best)
names(s)
s$rsq; s$rss; s$adjr2; s$cp; s$bic
coef(best, 6)
coef(best, 1:2)
vcov(best, 2)
best$call
summary(regsubsets(Salary ~ ., data = hitters))
for (method in c("forward", "backward")) {
  print(summary(regsubsets(Salary ~ ., hitters, nvmax = 19, method = method))$rss)
  print(coef(regsubsets(Salary ~ ., hitters, nvmax = 19, method = method), 7))
}
small <- regsubsets(mpg ~ wt + hp + qsec + am, mtcars, nbest = 2)
small
summary(small)
summary(small)$which
summary(small)$outmat
summary(small, all.best = FALSE)
summary(small, matrix.logical = TRUE)
small$xnames; small$nvmax; small$np
summary(regsubsets(mpg ~ wt + hp + qsec + am, mtcars, nbest = 3, method = "forward"))
summary(regsubsets(mpg ~ wt + hp + qsec + am, mtcars, nbest = 3, method = "backward"))
forced <- regsubsets(mpg ~ wt + hp + qsec + am + drat, mtcars, force.in = "qsec", force.out = 5)
summary(forced); summary(forced)$cp; summary(forced)$bic; summary(forced)$rsq; coef(forced, 2)
plain <- regsubsets(as.matrix(swiss[-1]), swiss$Fertility, intercept = FALSE)
summary(plain); summary(plain)[2:6]; coef(plain, 2)
summary(regsubsets(swiss[-1], swiss$Fertility, weights = swiss$Education, nvmax = 3))[2:6]
leaps(swiss[2:4], swiss$Fertility, nbest = 2)
leaps(swiss[2:4], swiss$Fertility, nbest = 1, method = "adjr2", names = names(swiss)[2:4])
