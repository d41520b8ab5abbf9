# acf, pacf, ccf and Box.test, also with gaps.
acf(discoveries, plot = FALSE)
pacf(UKgas, plot = FALSE)
acf(discoveries, plot = FALSE, type = "cov", lag.max = 2)
ccf(ldeaths, fdeaths, plot = FALSE, lag.max = 3)
acf(cbind(ldeaths, fdeaths), plot = FALSE, lag.max = 2)
str(acf(discoveries, plot = FALSE))
acf(discoveries, plot = FALSE)[1:2]
Box.test(discoveries)
Box.test(Nile, 10, "Ljung", fitdf = 2)
Box.test(presidents, 4)
acf(presidents, plot = FALSE, na.action = na.pass, lag.max = 4)
