# arima with seasons, regressors, gaps, fixed values and each method.
arima(nhtemp, order = c(1, 0, 1))
arima(discoveries, order = c(2, 0, 0), method = "CSS")
arima(discoveries, order = c(1, 0, 2), method = "ML")
predict(arima(nhtemp, order = c(2, 0, 0)), n.ahead = 4)
arima(Nile, c(0, 1, 0))

quarters <- arima(log(UKgas), c(1, 1, 0), list(order = c(1, 1, 1), period = 4))
quarters
lapply(predict(quarters, 5), round, 4)
round(c(AIC(quarters), BIC(quarters)), 3)
arima(ldeaths, c(0, 0, 1), c(1, 1, 0), method = "CSS")

year <- seq_along(nhtemp)
warming <- arima(nhtemp, c(1, 0, 0), xreg = year)
warming
round(predict(warming, newxreg = 61:63, n.ahead = 3)$pred, 3)

gappy <- replace(nottem, c(3, 50, 51, 200), NA)
arima(gappy, c(1, 0, 0), c(0, 1, 1))
arima(presidents, c(1, 1, 1), c(0, 1, 1))
arima(nhtemp, c(2, 0, 1), fixed = c(NA, 0, NA, 51), transform.pars = FALSE)
