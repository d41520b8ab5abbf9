# Two chores before modelling: tidy up a frame with gaps, and smooth a series. Built-in data.
library(psych)
library(mice)
library(forecast)

# Ozone is skewed and lacks a quarter of its values.
weather <- airquality[, c("Ozone", "Solar.R", "Wind", "Temp")]
describe(weather)[, c("n", "mean", "sd", "skew")]
md.pattern(weather, plot = FALSE)

# Fill the gaps five times over. Pooling keeps the doubt about them in the standard errors.
imputed <- mice(weather, m = 5, seed = 42, printFlag = FALSE)
summary(pool(with(imputed, lm(log(Ozone) ~ Solar.R + Wind + Temp))))

# Quarterly gas use: fit up to 1984, and judge each method on the two years after.
past <- window(UKgas, end = c(1984, 4))
forecasts <- list(
  level_only = ses(past, h = 8),
  last_year = snaive(past, h = 8),
  seasonal = hw(past, h = 8, seasonal = "multiplicative")
)
round(sapply(forecasts, function(f) accuracy(f, UKgas)["Test set", c("RMSE", "MAPE")]), 1)

forecasts$seasonal
plot(forecasts$seasonal, include = 24)
lines(window(UKgas, start = 1985), lty = 2)
