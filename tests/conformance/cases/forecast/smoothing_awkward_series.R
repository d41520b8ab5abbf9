# Fixed parameters, short series, gaps and odd frequencies.
library(forecast)
holt(austres, damped = TRUE, h = 2)$model
holt(airmiles, h = 2, lambda = 0)
holt(BJsales, alpha = 0.5, h = 1)$model
holt(uspop, beta = 0.3, h = 1)$model
hw(UKgas, gamma = 0.3, h = 1)$model
hw(window(USAccDeaths, end = c(1975, 6)), h = 2)$model
ses(c(3, 5, 4, 6, 7, 5), h = 1)
ses(ts(sin(1:60), frequency = 52, start = 2000), h = 2)
ses(ts(1:20 + sin(1:20), frequency = 7), h = 2)
holt(c(1, 3, 4, 6, 9), h = 2)
ses(ts(sin(1:400), frequency = 365, start = 2000), h = 2)
p <- window(presidents, 1946)
ses(p, h = 2)
ses(p)$model
holt(p, h = 1)$model
!(ts(1:3) > 1)
