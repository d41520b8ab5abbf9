# Left out, as rformula stops at them:
#   knn3Train(iris[, 1:2], iris[1:2, 1:2], iris$Species, k = 3)
#   and a logical NA under medianImpute, which R turns into a numeric NA
library(caret)
library(MASS)
library(ISLR)
data(mdrr)
data(segmentationData)
data(cars)
nzv <- nearZeroVar(mdrrDescr, saveMetrics = TRUE)
nzv[nzv$nzv, ][1:4, ]
f <- mdrrDescr[, -nearZeroVar(mdrrDescr)]
dc <- cor(f)
summary(dc[upper.tri(dc)])
h <- findCorrelation(dc, cutoff = 0.75)
length(h)
head(h)
findCorrelation(cor(Boston), 0.7, verbose = TRUE, names = TRUE)
findLinearCombos(cbind(1, c(1, 1, 1, 0, 0, 0), c(0, 0, 0, 1, 1, 1), c(1, 0, 0, 1, 0, 0)))
seg <- subset(segmentationData, Case == "Train")[, 4:14]
pp <- preProcess(seg, method = "BoxCox")
pp
pp$bc$AreaCh1
head(predict(pp, seg)[, 1:3])
pp$method
preProcess(seg, c("YeoJohnson", "center", "scale", "spatialSign"))
preProcess(seg, c("zv", "corr"), cutoff = 0.6)
head(spatialSign(scale(seg[, 1:2])), 2)
p <- preProcess(Hitters, c("knnImpute"))
p
head(predict(p, Hitters)$Salary)
p <- preProcess(as.matrix(Boston[, 1:4]), method = c("center", "scale"))
head(predict(p, as.matrix(Boston[, 1:4])), 2)
p$std
p <- preProcess(Boston, "pca", thresh = 0.8)
p$numComp
p
round(p$rotation[1:3, ], 3)
z <- predict(preProcess(data.frame(a = c(1, NA, 3), d = as.Date("2020-01-01") +
    1:3, s = c("x", "y", "z"), i = 1:3), "medianImpute"), data.frame(a = NA_real_,
    d = as.Date(NA), s = "x", i = 2L))
str(z)
d <- data.frame(y = 1:4, a = c("u", "v", "u", "w"), b = factor(c("p", NA, "q", "q")), o = ordered(c(1,
    2, 3, 1)), l = c(TRUE, FALSE, TRUE, TRUE))
dv <- dummyVars(y ~ ., d)
dv
predict(dv, d)
predict(dummyVars(~., d, fullRank = TRUE, sep = "_"), d)
predict(dummyVars("~a", d), d[1:2, ])
predict(dummyVars(~a + b, d, drop2nd = TRUE), d)
set.seed(1)
createDataPartition(Boston$medv, p = 0.01, times = 2)
createDataPartition(c("a", "b", "a", "b", "c"), p = 0.5, list = F)
createDataPartition(d$l, p = 0.5)
createFolds(1:10, 3, list = FALSE)
createFolds(Boston[1:10, ], 2)
createResample(1:5, 2)
createTimeSlices(1:6, 3, 2)$test
class(try(createDataPartition(Boston, p = 0.5), silent = TRUE))
postResample(c(1, 2, 3), c(1, NA, 4))
postResample(factor(c("a", "b")), factor(c("a", "a")))
postResample(matrix(1:4), c(1, 3, 2, 5))
RMSE(1:3, data.frame(a = c(2, 2, 2)))
R2(1:4, c(1, 3, 2, 5), form = "traditional")
MAE(1:3, 2)
R2(data.frame(p = 1:4), c(1, 3, 2, 5))
postResample(data.frame(p = 1:4), c(1, 3, 2, 5))
tb <- table(p = c(1, 1, 0, 0, 1), o = c(1, 0, 0, 1, 1))
sensitivity(tb)
specificity(tb)
precision(tb)
recall(tb, relevant = "1")
F_meas(tb)
negPredValue(tb)
confusionMatrix(tb, positive = "1")$positive
sensitivity(factor(c(1, 1, 0)), factor(c(1, 0, 0)), "1")
specificity(factor(c(1, 1, 0)), factor(c(1, 0, 0)), "0")
class(try(sensitivity(iris$Species, rev(iris$Species)), silent = TRUE))
confusionMatrix(xtabs(~am + vs, mtcars))$overall
confusionMatrix(matrix(c(5, 1, 2, 7), 2))$overall
filterVarImp(iris[, 1:4], iris$Species)
head(filterVarImp(Boston[, 1:4], Boston$medv, nonpara = TRUE))
varImp(lm(Price ~ Mileage + Cylinder, cars))
varImp(glm(am ~ wt, binomial, mtcars), scale = FALSE)
varImp(rpart::rpart(Price ~ ., cars), surrogates = TRUE)
set.seed(1)
table(downSample(Default[, -1], Default$default)$Class)
kf <- knn3(Species ~ ., iris, k = 3)
kf
head(predict(kf, iris, type = "class"))
kf <- knn3(as.matrix(iris[, 1:2]), iris$Species)
tail(predict(kf, as.matrix(iris[, 1:2])), 2)
predict(knnreg(mtcars[, 5:6], mtcars$mpg, k = 3), mtcars[1:2, 5:6])
knn3(Species ~ ., data = iris, subset = 1:120)
set.seed(1)
maxDissim(Boston[1:3, c(1, 5)], Boston[4:50, c(1, 5)], n = 3, obj = sumDiss)
set.seed(2)
sbf(Boston[, 1:5], Boston$medv, sbfControl = sbfControl(functions = lmSBF, method = "cv", number = 3))
set.seed(2)
r <- rfe(Species ~ ., iris, sizes = 1:3, rfeControl = rfeControl(functions = ldaFuncs, method = "repeatedcv",
    number = 3, repeats = 2))
r
r$fit
head(predict(r, iris))
set.seed(2)
rfe(iris[, 1:4], iris$Species, sizes = 2, method = "knn", trControl = trainControl("cv", 2),
    rfeControl = rfeControl(caretFuncs, number = 2))
