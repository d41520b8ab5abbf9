# Each method for numbers draws as R's does, and leaves the stream at the same place.
library(mice)
for (m in c("norm", "mean", "norm.nob", "norm.predict", "sample")) {
    print(mice(airquality, m = 2, method = m, seed = 2, print = FALSE)$imp$Solar.R)
    print(runif(1))
}
d <- airquality
d$t2 <- d$Temp + d$Wind
i <- mice(d, m = 1, maxit = 2, seed = 1, print = FALSE)
i$loggedEvents
colMeans(complete(i))
