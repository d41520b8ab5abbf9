library(forecast); library(tseries)
set.seed(42); sales <- ts(round(200 + 2*(1:60) + 30*sin(2*pi*(1:60)/12) + rnorm(60,0,8)), start=c(2015,1), frequency=12); sales
fit <- auto.arima(sales, stepwise = TRUE, max.P = 0); fc <- forecast(fit, h = 6)
round(accuracy(fit),3); round(accuracy(fc, c(330,350,360,365,350,330)),3); round(accuracy(fc$mean, c(330,350,360,365,350,330)),3)
hw <- HoltWinters(sales); hw; predict(hw, 3, prediction.interval=TRUE); head(hw$fitted,3); summary(hw)
h2 <- HoltWinters(sales, beta=FALSE, gamma=FALSE); h2; forecast(h2, h=2); accuracy(forecast(h2,h=2)); coef(h2); head(fitted(h2)); Box.test(residuals(forecast(h2,h=2)), lag=10, type="Ljung-Box")
HoltWinters(sales, alpha=.2, beta=.1, gamma=.3, seasonal="multiplicative")$SSE; HoltWinters(sales, beta=TRUE, gamma=TRUE)$alpha;  HoltWinters(sales, beta=0, gamma=0)
d <- decompose(sales, "mult"); d$figure; names(d); head(d$trend, 8); summary(d); head(sales/d$seasonal)
predict(smooth.spline(cars, df = 3), data.frame(x = 5:6))
