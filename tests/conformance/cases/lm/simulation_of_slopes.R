set.seed(7)
one <- function(n, beta=1) { x <- runif(n); y <- beta*x + rnorm(n); f <- lm(y ~ x); c(coef(f), se=sqrt(vcov(f)[2,2]), p=summary(f)$coef[2,4], confint(f)[2,]) }
out <- t(replicate(50, one(20)))
round(colMeans(out), 4)
X <- matrix(rnorm(60), 20); y <- X %*% 1:3 + rnorm(20)
f <- lm(y ~ X); f
predict(f, list(X=matrix(1:3,1)))
head(fitted(f), 2); dim(resid(f))
colnames(X) <- c("a","b","c"); coef(lm(y ~ X - 1))
lm(y ~ ., data.frame(X))
lm(y ~ ., as.data.frame(scale(cbind(y=y[,1], X))))$coef[-1]
lm(as.data.frame(cbind(y, X)))
fitter <- function(form, dat, w) lm(form, data=dat, weights=w)
tryCatch(fitter(mpg ~ wt, mtcars, mtcars$hp), error = function(e) cat(conditionMessage(e), "\n"))
g <- function(...) lm(..., data=mtcars); g(mpg ~ wt)
ms <- lapply(1:3, function(i) lm(mpg ~ poly(hp, i), mtcars)); do.call(anova, ms)
sapply(ms, function(m) c(aic=AIC(m), r2=summary(m)$adj.r.squared))
Map(function(m, n) n, ms, c("a","b","c"))[[2]]
folds <- sample(rep(1:4, length=32))
sapply(1:4, function(j) mean((mtcars$mpg - predict(lm(mpg ~ wt, mtcars, subset=folds != j), mtcars))[folds == j]^2))
summary(lm(1:10 ~ seq(2,20,2)))$r.squared
summary(lm(c(1,2) ~ c(3,5)))
lm(y ~ 0)
anova(lm(y ~ 1))
cor(model.matrix(f)[,-1])
identical(coef(f), f$coefficients); all.equal(f, lm(y ~ X[,1:3]), check.attributes=FALSE) |> is.character()
object.size(f) > 0
f$note <- "mine"; f$note; coef(f)[1]
class(f) <- c("myfit", class(f)); print.myfit <- function(x, ...) { cat("mine\n"); NextMethod() }; f
summary(f)$sigma
s <- summary(lm(mpg ~ wt, mtcars)); s$coefficients <- round(s$coefficients, 1); s
s$r.squared <- .5; s$r.squared
capture.output(summary(ms[[1]]))[3]
unclass(logLik(ms[[1]]))

# Not run, since rformula refuses these lines or prints something else for them:
# k <- 2; m <- lm(mpg ~ poly(hp, k), mtcars); k <- 3; predict(m, data.frame(hp=100))
