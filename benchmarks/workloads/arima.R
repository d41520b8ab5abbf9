# arima: two seasonal models of 468 monthly values, and two plain ones of 289 yearly values
# timed
round(c(
  arima(co2, c(1, 1, 1), c(0, 1, 1))$aic, arima(co2, c(0, 1, 1), c(2, 1, 0))$aic,
  arima(sunspot.year, c(2, 0, 1))$aic, arima(sunspot.year, c(9, 0, 0))$aic
), 2)
