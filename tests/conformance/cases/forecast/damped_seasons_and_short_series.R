library(forecast)
# With multiplicative seasons, the damping of the forecasts starts one step late.
passengers <- ets(AirPassengers, "MAM", damped = TRUE)
forecast(passengers, h = 14)
round(coef(ets(UKgas, "MAM", damped = FALSE)), 3)
hw(UKgas, initial = "simple", alpha = .2, beta = .1, gamma = .1)$model$par

# A model with too many parameters to have an AICc is no candidate.
set.seed(3)
sales <- round(cumsum(rnorm(40)) + 20, 1)
ets(ts(sales[1:10], frequency = 4))
ets(ts(sales[1:14], frequency = 12))$method
flat <- ets(rep(3, 20))
flat
forecast(flat, 2)

# Daily data has an odd period.
daily <- ts(sales, frequency = 7)
head(stl(daily, "periodic")$time.series, 3)
mstl(daily)[1:2, ]
stlf(daily, h = 2)
auto.arima(lh, stepwise = FALSE, trace = TRUE, max.order = 1)$aic
nsdiffs(presidents)
passengers$amse
runmed(as.numeric(Nile), 99)[49:52]

# Rolling forecasts begin with very short series.
head(tsCV(Nile, ses), 4)
holt(head(Nile, 2), 1)$model$par
suppressWarnings(BoxCox.lambda(sunspot.year[1:70]))
