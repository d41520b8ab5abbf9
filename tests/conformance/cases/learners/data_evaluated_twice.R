# Some model functions evaluate their data twice, which shows when the expression draws or counts.
suppressMessages({library(randomForest); library(e1071); library(MASS); library(rpart)})
d <- function() { k <<- k + 1; cars[seq_len(20 + k), ] }
i <- function() { k <<- k + 1; iris[seq_len(120 + k), ] }
t <- function(e, f) { k <<- 0; m <- e; cat(deparse(substitute(e))[1], k, f(m), "\n") }
t(glm(dist ~ speed, data = d()), nobs); t(aov(dist ~ speed, data = d()), nobs)
t(lm(dist ~ speed, data = d()), nobs)
t(svm(dist ~ speed, data = d()), function(m) length(m$fitted))
t(naiveBayes(Species ~ ., data = i()), function(m) sum(m$apriori))
t(randomForest(dist ~ speed, data = d(), ntree = 2), function(m) length(m$y))
t(lda(Species ~ ., i()), function(m) m$N); t(rpart(dist ~ speed, d()), function(m) length(m$y))
set.seed(1); replicate(3, coef(glm(mpg ~ wt, data = mtcars[sample(32, replace = TRUE), ]))[2])
