# What a forest holds, and what predict gives for every kind of request.
library(randomForest)
set.seed(1)
fit <- randomForest(breaks ~ ., warpbreaks, ntree = 3, importance = TRUE, do.trace = 1)
names(fit)
str(fit$forest)
head(fit$y)
x <- iris[, 1:2]
fit <- randomForest(x, iris$Species, xtest = x[c(1, 60, 120), ], ytest = iris$Species[c(1, 60, 120)],
                    keep.forest = TRUE, ntree = 7, localImp = TRUE, proximity = TRUE,
                    keep.inbag = TRUE, do.trace = 2, norm.votes = FALSE)
fit
names(fit)
str(fit$forest)
str(fit$test)
fit$test$proximity[, c(1:4, 63, 123)]
fit$inbag[1:3, ]
fit$votes[1:3, ]
fit$importanceSD
getTree(fit, 2)[1:4, ]
head(getTree(fit, 2, labelVar = TRUE), 9)
varUsed(fit)
varUsed(fit, by.tree = TRUE)
treesize(fit, terminal = FALSE)
predict(fit, iris[c(1, 70), ], predict.all = TRUE, nodes = TRUE)
predict(fit, iris[c(1, 70, 71), ], proximity = TRUE)
predict(fit, unlist(x[1, ]))
scored <- randomForest(mtcars[, 2:3], mtcars$mpg, xtest = mtcars[1:3, 2:3], ytest = mtcars$mpg[1:3],
                       ntree = 4, do.trace = 2)
scored$test
gappy <- randomForest(Ozone ~ ., airquality, na.action = na.exclude, ntree = 3, subset = Month > 5)
head(predict(gappy), 8)
predict(gappy, airquality[4:6, ], predict.all = TRUE)
flowers <- randomForest(Species ~ Sepal.Width:Petal.Width + Sepal.Length, iris, ntree = 2)
rownames(flowers$importance)
new <- iris[c(1, 2, 99), ]
new$Sepal.Length[2] <- NA
predict(flowers, new)
predict(flowers, new, type = "prob")
# Ties in predict draw from a stream that is never saved.
set.seed(3)
table(predict(flowers, iris))
table(predict(flowers, iris))
set.seed(3)
table(predict(flowers, iris))
runif(1)
update(flowers, ntree = 5)$ntree
by_strata <- randomForest(x, iris$Species, strata = rep(c("a", "b"), 75), sampsize = c(b = 10, a = 30), ntree = 9)
by_strata$confusion
set.seed(1)
tuneRF(mtcars[, -1], mtcars$mpg, plot = FALSE)
tuneRF(iris[, 1:4], iris$Species, plot = FALSE, stepFactor = 1.5, improve = 0.01)
na.roughfix(data.frame(a = c(1L, NA, 4L), b = factor(c("y", "x", NA))))
na.roughfix(cbind(c(1, NA, 3), c(NA, 5, 9)))
