# Forms of arguments that the help pages allow, beyond the usual ones.
suppressMessages({library(mice); library(psych)})
imputed <- mice(nhanes, 2, maxit = 1, visitSequence = "mono", printFlag = FALSE, seed = 1)
head(complete(imputed, "long", order = "first"), 2)
class(complete(imputed, mild = TRUE))
class(getfit(with(imputed, lm(bmi ~ age))))

lowerCor(iris, 3)
lowerCor(cbind(mtcars, again = mtcars[1:2]))
cortest.bartlett(cov(attitude[1:3]), 30)$chisq
describe(letters)
suppressWarnings(describe(data.frame(a = 1:3, d = as.difftime(1:3, units = "days"))))
flowers <- iris[1:100, 4:5]
describeBy(flowers ~ Species, skew = FALSE)
describeBy(as.matrix(attitude[1:2]), rep(1:2, 15), skew = FALSE)
kurtosi(as.matrix(cars))
mixed <- data.frame(a = c("z", "b", "c", "a"), f = gl(2, 2), l = c(TRUE, FALSE, TRUE, TRUE))
describeBy(mixed, c(1, 1, 2, 2), skew = FALSE)
lowerCor(mixed[2:3])
c(geometric.mean(numeric()), skew(numeric()))
tryCatch(KMO(iris), error = conditionMessage)
tryCatch(complete(imputed, factor(2)), error = conditionMessage)
