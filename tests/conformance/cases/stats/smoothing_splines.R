# Smoothness by cross-validation, degrees of freedom or a penalty.
sp <- smooth.spline(cars$speed, cars$dist)
sp
smooth.spline(cars$speed, cars$dist, df = 5)
smooth.spline(women$height, women$weight, cv = TRUE)
smooth.spline(cars, spar = 0.5)
smooth.spline(faithful, df = 16)
smooth.spline(faithful, cv = TRUE)$df
smooth.spline(mtcars$wt, mtcars$mpg, mtcars$cyl, lambda = 0.01)
predict(sp, c(0, 10.5, 30))
predict(sp, c(0, 10.5), deriv = 1)
head(resid(sp))
smooth.spline(Nile)$df
ksmooth(cars$speed, cars$dist, "normal", 2, n.points = 5)
ksmooth(cars$speed, cars$dist, x.points = c(5, 10))
