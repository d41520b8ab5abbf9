# Forms of arguments that the help pages allow, beyond the usual ones.
said <- function(code) cat(tryCatch({code; "nothing"}, condition = conditionMessage), "\n")
Q <- window(UKgas, end = c(1966, 4)); N <- window(Nile, end = 1910); x <- as.numeric(N)

predict(arima(lh, c(1, 0, 0), xreg = 1:48), newxreg = 49:51)
said(arima(lh, c(1, 0, 0), fixed = c(0.5, 2.4)))
set.seed(1); tsp(arima.sim(list(order = c(0, 2, 0)), 4, n.start = NA))
ar.ols(lh, FALSE, 2)$aic
ar(lh, demean = FALSE)$asy.var.coef
Box.test(mtcars[1], log(32))
said(decompose(replace(Q, 5, NA)))
said(start(NULL)); said(time(numeric()))
acf(lh, plot = FALSE)[NULL]
stl(window(Q, 1960.25), 7, robust = TRUE)$time.series[1:2, ]
long <- function(...) Q
capture.output(stl(long("a first long argument of the call", "and a second one", "a third"), 7))[2:3]
capture.output(ar(long("a first long argument of the call", "and a second one", "a third")))[3]
class(filter(cbind(1:3, 1:3), 1))
window(c(a = 1, b = 2, c = 3), 2)
ts.intersect(Q, lag(Q, 26), dframe = TRUE)

suppressMessages(library(forecast))
naive(N, 1, level = c(95, 80))
forecast(Arima(N, c(1, 0, 0), seasonal = FALSE, lambda = 0), 1, level = c(95, 80), lambda = NULL)
length(forecast(Arima(x, c(1, 0, 0), list(order = c(1, 0, 0), period = 3)))$mean)
a <- Arima(N, c(1, 0, 0))
Arima(Nile, model = a, lambda = 0)$loglik
said(forecast(a, xreg = 1:2))
said(forecast(Arima(N, xreg = cbind(a = 1:40)), xreg = 41:42))
said(auto.arima(N, xreg = data.frame(a = 1:40)))
arimaorder(ar(lh))
forecast(Nile, 1, model = a)
forecast(N, 1, damped = TRUE)
forecast(ts(co2[1:160], frequency = 52), 1, 90)
c(forecast(N)$series, forecast(c(1, 3, 7))$method)
forecast(ets(Q, "ANA"), 2, PI = FALSE)
forecast(mstl(Q, lambda = 0), h = 1)
suppressWarnings(length(forecast(ets(ts(x, frequency = 365.25 / 28)))$mean))
holt(N, 1, phi = 0.9)
ets(replace(Nile, 30, NA))
said(dm.test(replace(x, 5, NA), rev(x)))
c(is.constant(c(NA, NA)), na.interp(3))
accuracy(ets(N, "ANN"), test = 1:10)
said(accuracy(x[1:3], x[4:8]))
checkresiduals(replace(x, 5, NA), plot = FALSE)
head(tsCV(Q, snaive), 8)
residuals(tslm(Q ~ trend))[1:2]
suppressWarnings(forecast(lm(dist ~ speed, cars), 10:11))
CV(lm(Ozone ~ Wind, airquality, na.action = na.exclude))
length(subset(AirPassengers, month = c("Jan", "ju")))

# The calls and column labels that R shows for what it computes inside.
meanf(Q)$model
stlf(Q)$model$call
stlf(Q, method = "arima")$model$series
forecast(Q)$model$call
y <- ts(data.frame(s = c(3, 1, 4, 1, 5, 9)), frequency = 2)
ts(1:6, frequency = 2) - y
sapply(list(decompose(y)$random, seasadj(decompose(y)), fitted(Arima(y)), residuals(naive(y))), colnames)
