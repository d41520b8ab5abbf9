# ar and its forecasts; arima.sim under a seed.
a <- ar(discoveries)
a
predict(a, n.ahead = 3)
a$aic
head(a$resid)
ar(lynx)
ar(UKgas, FALSE, 2)
predict(ar(UKgas), n.ahead = 2)
set.seed(1)
arima.sim(list(ar = 0.45), n = 8)
arima.sim(list(order = c(1, 1, 1), ar = 0.45, ma = 0.3), n = 6, sd = 2)
arima.sim(n = 4, list(ma = c(0.2, 0.4)))
arima.sim(list(), 3)
