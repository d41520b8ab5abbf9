# Summaries of vectors, lists and frames with the usual options.
summary(airquality)
summary(iris, digits = 2)
summary(as.matrix(cars))
summary(esoph, maxsum = 3)
summary(state.x77[, 1:3])
summary(list(a = 1:3, b = "x", c = cars))
summary(airquality$Ozone)[c("Mean", "NA's")]
summary(cars$dist)["Median"]
summary(cars$dist)[[4]]
round(summary(rivers), 1)
summary(rivers) / 2
unclass(summary(1:4))
rbind(summary(cars$speed), summary(cars$dist))
do.call(rbind, tapply(ToothGrowth$len, ToothGrowth$supp, summary))
sapply(airquality[1:3], summary)
t(apply(cars, 2, summary))
summary(cars)[4, ]
summary(cars)[, 1]
summary(c(123456789, 234567890))
summary(c(1e-8, 2e-5))
summary(NULL)
summary(NA)
summary(numeric())
summary(factor(letters), maxsum = 4)
print(summary(precip), digits = 2)
summary(data.frame(d = as.Date("2020-01-01") + 0:3, l = c(TRUE, NA, FALSE, TRUE), s = letters[1:4]))
summary(table(esoph$agegp))
summary(diff(as.Date("2020-01-01") + c(0, 3, 10)))
tryCatch(as.data.frame(as.table(summary(cars$dist))), error = conditionMessage)
data.frame(unclass(summary(cars)), check.names = FALSE)
names(summary(cars$dist))
summary(scale(cars$dist))
summary(EuStockMarkets)
