# forecast: ses, holt, hw and a choice by ets, on 20 stretches of the airline series
library(forecast)
# timed
total <- 0
for (skipped in 1:20) {
  y <- ts(AirPassengers[-(1:skipped)], frequency = 12)
  total <- total + c(ses(y)$mean[1], holt(y)$mean[1], hw(y)$mean[1], ets(y, "ZNA")$aicc)
}
total
