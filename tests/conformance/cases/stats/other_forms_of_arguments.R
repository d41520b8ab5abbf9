# Forms of arguments that the help pages allow, beyond the usual ones.
said <- function(code) cat(tryCatch({code; "nothing"}, condition = conditionMessage), "\n")
x <- mtcars$mpg; g <- factor(mtcars$cyl); am <- mtcars$am; X <- as.matrix(USArrests[1:6, ])

said(cor.test(x, am == 1))
said(wilcox.test(mtcars["mpg"]))
said(chisq.test(mtcars["cyl"], mtcars["am"]))
said(fisher.test(table(g, am)[1:2, ] + 0.4))
chisq.test(c(a = 10, b = 20, c = 30), p = table(c(1, 2, 2, 3)) / 4)[c("expected", "stdres")]
fisher.test(replace(am, 1, NaN), mtcars$vs)$p.value
mantelhaen.test(replace(am, 1, NaN), mtcars$vs, mtcars$wt > 3.3, exact = FALSE)$statistic
rownames(pairwise.t.test(x, as.Date("2020-01-01") + am)$p.value)
said(kruskal.test(split(x, g), g))
suppressWarnings(kruskal.test(iris[c(1, 5)]))$statistic
friedman.test(X, 1:4, 1:6)$statistic
wilcox.test(1:9, conf.level = 95)$p.value
var.test(lm(mpg ~ wt, mtcars, weights = hp), lm(mpg ~ hp, mtcars))$statistic
Pair(c(a = 1L, b = 2L), 3:4)
p.adjust(list(a = 0.01, b = 0.2))
pairwise.t.test(c(1, 2, 3, 5, 9), c(1, 1, 2, 2, 3), "none")$p.value
pairwise.prop.test(c(a = 15, b = NA, c = 40), c(50, 50, 60))$p.value
prop.test(c(15, NA, 35), c(50, 50, 50))$estimate
c(power.t.test(delta = 7, power = 0.8)$n, power.t.test(n = 1, delta = 1)$power)
round(power.t.test(delta = 0.001, power = 0.8)$n, -2)
power.t.test(c(NA, 20), 1)$power
print(princomp(X[, 1:2]), 2)
power.prop.test(n = c(50, 100), p1 = 0.5, p2 = 0.7)

mahalanobis(X, c(1, 2), cov(X))
set.seed(1); kmeans(dist(X), 2)$centers
dist(dist(X[1:3, ]))
suppressWarnings(dist(as.matrix(iris[c(1, 51, 101), ]), p = 0))
said(prcomp(X, cor = TRUE))
factanal(mtcars[1:7], 2, subset = 1:30)$n.obs
dim(factanal(~ Ozone + Wind + Temp + Solar.R, 1, airquality, na.action = na.exclude, scores = "r")$scores)
said(integrate(function(x) 2, 0, 1))
optim(c(1, 1), function(p) sum((p - 2:3)^2), control = c(maxit = 20))$par

density(x, width = "SJ")$bw
approx(data.frame(y = c(3, 1, 4, 1)), n = 2.5, f = 2)
spline(1:4, c(3, 1, 4, 1), xout = c(a = 1.5))
suppressWarnings(loess(dist ~ speed, cars, span = 0.5, enp.target = 4))$pars$span
fit <- loess(dist ~ speed, cars, control = loess.control(surface = "direct"), cell = 0.1)
predict(fit, list(speed = 10))
predict(fit, data.frame(speed = c(10, NA, 12)), na.action = na.omit)
round(predict(smooth.spline(cars, nknots = function(n) 6, df = 4), c(a = 10))$y, 3)
ksmooth(1:8, c(3, NA, 4, 1, 5, 9, 2, 6), "normal", 1, n.points = 3)$y
pgamma(1, 2, rate = c(a = 1, b = 2))
c(dnbinom(0:1, 0, mu = 2), qlnorm(0:1, sdlog = 0), dchisq(0, 1:3, ncp = 2), df(0, 2, 10, ncp = 2))
c(pchisq(0:1, 0), pchisq(0, 0, lower.tail = FALSE), pgamma(0, 0))
convolve(c(a = 1, b = 2, c = 3), c(0, 1, 0.5))
said(pnorm(mtcars$misspelt)); said(qt(0.9, NULL)); said(cor(cars[0, ], use = "pairwise"))
suppressWarnings(c(plogis(1, scale = 0), dcauchy(0, scale = 0), qcauchy(0, scale = 0), dunif(0, max = 0)))
pt(1e-7, 1) - 0.5
runmed(c(9, NA, 4, 3, 8, 2, 20, 7, NA), 5)
predict(smooth.spline(cars, df = 4), NULL)
