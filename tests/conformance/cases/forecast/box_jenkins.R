y <- log(UKgas); plot(y); d <- diff(diff(y, 4))
acf(d, lag.max = 8, plot = FALSE); pacf(d, 8, main = "PACF"); acf(d, ci.type = "ma")
fit <- arima(y, c(0, 1, 1), seasonal = list(order = c(0, 1, 1), period = 4)); fit
tsdiag(fit); Box.test(resid(fit), 12, "Ljung", fitdf = 2)
p <- predict(fit, n.ahead = 4); round(exp(p$pred), 2); round(confint(fit), 4); AIC(fit); BIC(fit)
ts.plot(UKgas, exp(p$pred), lty = 1:2, col = 1:2, log = "y")
arima(LakeHuron, c(2, 0, 0), xreg = time(LakeHuron) - 1920)
print(arima(lh, c(1, 0, 0)), se = FALSE)
ARMAacf(c(.6, -.2), .4, lag.max = 6); ARMAacf(ma = c(.5, .3), lag.max = 4, pacf = TRUE); ARMAacf(.7); ARMAacf(ma = .5)
ARMAtoMA(.8, .3, 5)
ar(lh); ar(lh, method = "burg"); ar(lh, FALSE, 2, "ols"); ar.ols(lh)
ar(lh, demean = FALSE)$ar; ar(lh)$asy.var.coef
set.seed(9); s <- arima.sim(list(order = c(1, 1, 0), ar = .5), n = 8, sd = 2); s
lag.plot(lh, 4); monthplot(UKgas); PP.test(lh)
na.contiguous(presidents)
s <- stl(log(UKgas), "per"); head(s$time.series, 4); plot(s, main = "Gas")
summary(stl(nottem, 13))
scale(window(UKgas, end = c(1961, 2)))
h <- HoltWinters(UKgas, seasonal = "mult"); plot(h, predict(h, 8, TRUE), col.predicted = 3); h$SSE
print(window(UKgas, 1985), digits = 3); print(window(UKgas, 1986), FALSE)
aggregate(UKgas, FUN = mean)[1:3]; tapply(UKgas, cycle(UKgas), mean); boxplot(UKgas ~ cycle(UKgas))
ts(1:5, start = as.Date("2020-01-01")); ts(1:6, start = c(2020, 1, 1), frequency = 12)
ts(c(3, 5, 4), start = "2001")
ts(1:10, start = c(2019, 5), frequency = 365.25 / 7)
lag(ts(1:3), -1, na.pad = TRUE)
stl(log(UKgas), 7, s.jump = 2, t.jump = 3)$time.series[1:3, ]
