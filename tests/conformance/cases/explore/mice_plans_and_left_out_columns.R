# Chosen methods, predictors and order; constant, collinear and empty columns.
library(mice)
d <- cbind(nhanes, k = 1, z = nhanes$bmi * 2, s = letters[1:25])
mice(d, m = 1, maxit = 1, seed = 1)
md.pattern(cars, plot = FALSE)
md.pairs(nhanes)$rm
md.pattern(as.matrix(nhanes), plot = FALSE)
me <- make.method(nhanes)
me["bmi"] <- ""
i <- mice(nhanes, method = me, m = 1, seed = 1, print = FALSE)
complete(i)
pm <- make.predictorMatrix(nhanes)
pm[, "bmi"] <- 0
pm["hyp", ] <- 0
i <- mice(nhanes, method = me, predictorMatrix = pm, m = 1, seed = 1, print = FALSE)
complete(i)
i
i <- mice(nhanes, method = c("pmm", "norm", "pmm", "mean"), m = 1, maxit = 1, seed = 1, visitSequence = "monotone",
    donors = 3)
i$method
head(complete(i))
i <- mice(airquality, m = 1, method = "mean", seed = 1, print = FALSE)
str(complete(i))
d <- nhanes
d$s <- c(NA, letters[1:24])
d$e <- NA
i <- mice(d, m = 1, seed = 1, print = FALSE)
i
head(complete(i), 3)
rownames(d) <- LETTERS[1:25]
head(complete(mice(d[1:4], m = 1, seed = 1, print = FALSE), "long"), 2)
