# mice: ten runs with the defaults on airquality, 153 rows
library(mice)
# timed
sapply(1:10, function(seed) mean(complete(mice(airquality, seed = seed, printFlag = FALSE))$Ozone))
