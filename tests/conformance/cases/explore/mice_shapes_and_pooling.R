# The shapes of complete, and pooled intervals.
library(mice)
i <- mice(nhanes2, m = 2, maxit = 2, seed = 1)
i
summary(i)
i$imp$age
i$chainMean
i$chainVar
i$visitSequence
head(i$where, 2)
i$call
class(i)
densityplot <- NULL
head(complete(i, "long", include = TRUE), 2)
head(complete(i, "broad"), 2)
head(complete(i, "repeated"), 2)
names(complete(i, "all"))
dim(complete(i, 1:2))
head(complete(i, 0), 2)
str(complete(i))
str(complete(i, "long"))
tail(complete(i, "stacked"), 2)
w <- with(i, lm(chl ~ bmi + age))
w
summary(w)
p <- pool(w)
p
summary(p, conf.int = TRUE)
pool.r.squared(w, adjusted = TRUE)
pool.r.squared(p)
summary(pool(w, dfcom = Inf))
p$glanced
