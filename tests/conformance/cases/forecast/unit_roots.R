library(tseries)
adf.test(diff(log(AirPassengers)), alternative = "stationary", k = 0); kpss.test(Nile, null = "Trend")
pp.test(Nile); pp.test(lh, type = "Z(t_alpha)", lshort = FALSE)
jarque.bera.test(lh)
