# approx, spline, lowess, density and ecdf with ties and tiny samples.
approx(1:3, c(2, 4, 9), n = 5)
approx(c(1, 1, 2, NA), 1:4, c(0, 1.5, 3, NA), rule = 2:1)
approx(1:3, 3:1, c(1.5, 3), "constant", f = 0.3)
approxfun(cars, ties = max)(4:8)
tryCatch(approx(1, 1), error = conditionMessage)
spline(1:5, c(1, 4, 2, 8, 3), n = 7)
spline(1:3, c(1, 4, 2), xout = 0:4)
spline(1:2, 3:4)
spline(c(1, 2, 4, 7), c(1, 4, 2, 1), method = "natural", xout = c(0, 3, 9))
spline(1:4, c(1, 4, 2, 1), method = "periodic", xout = c(0, 2.5, 9))
splinefun(women)(c(50, 60.5), deriv = 1)
lowess(cars)$y
lowess(mtcars$wt, mtcars$mpg, f = 0.1, delta = 0)$y
lowess(c(1, 5, 2, 8))$y
lowess(rep(1, 4), 1:4)$y
lowess(1, 1)
tryCatch(lowess(c(1, NA, 3), 1:3), error = conditionMessage)
sum(lowess(quakes$depth, quakes$mag, f = 0.05)$y^2)
density(precip)
density(precip, bw = "SJ", n = 100)
for (k in c("rect", "tri", "biw", "cos", "optc")) print(density(precip, kernel = k, n = 4, cut = 0)$y)
c(bw.SJ(precip), bw.SJ(quakes$depth), bw.SJ(precip, method = "dpi"), bw.ucv(precip), bw.bcv(precip))
tryCatch(density(c(1, NA)), error = conditionMessage)
tryCatch(density(1), error = conditionMessage)
density(1, bw = 1, n = 3)$y
density(1:3, weights = c(0.2, 0.3, 0.5), n = 3)$y
density(c(1, 2, Inf), n = 3)$y
print(density(precip), digits = 3)
density(precip * 1000)$call
density(1:100 * 100)
F <- ecdf(c(3, 1, 2, 2, NA))
F
F(c(0, 1, 2.5, NA))
knots(F)
summary(F)
quantile(F, 0.3)
ecdf(precip)
ecdf(1:5)
class(F)
