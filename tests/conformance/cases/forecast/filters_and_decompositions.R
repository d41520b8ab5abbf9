# Moving and recursive filters, decompose and stl.
stats::filter(1:6, rep(1/3, 3))
stats::filter(1:6, c(1, 2), sides = 1, circular = TRUE)
stats::filter(1:5, c(0.5, 0.2), "r", init = c(1, 2))
stats::filter(c(1, NA, 3:8), 1:4)
stats::filter(cbind(a = 1:4, b = 4:1), c(1, 1))
decompose(window(UKgas, end = c(1962, 4)))
decompose(AirPassengers, "mult")$figure
head(stl(ldeaths, "per")$time.series)
