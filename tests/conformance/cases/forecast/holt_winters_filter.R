# HoltWinters with multiplicative seasons, and with a level alone.
library(forecast)
h <- HoltWinters(AirPassengers, seasonal = "mult")
h
predict(h, 14, TRUE)
accuracy(forecast(h))
HoltWinters(Nile, gamma = FALSE, beta = FALSE)
HoltWinters(Nile, 0.3, 0.1, FALSE)$SSE
