library(caret); library(pROC)
two <- droplevels(iris[c(51:70, 101:120), ]); mt <- mtcars[c("mpg", "wt", "hp", "qsec")]
y <- two$Species; s <- two$Sepal.Length
guess <- factor(ifelse(s > 6.3, "virginica", "versicolor")); counts <- table(guess, y)
seeded <- function(e) { set.seed(1); e }
binary <- function(x) factor(as.integer(x) - 1)
c(posPredValue(counts, "virginica", 0.2), F_meas(guess, y, "virginica", 2), sensitivity(guess, y, pos = "virginica"))
c(precision(guess, y, positive = "virginica"), sensitivity(guess, y, negative = "virginica"))
c(recall(binary(guess), binary(y), relevant = 1), sensitivity(binary(guess), binary(y), positive = 1))
c(posPredValue(replace(guess, 1, NA), y), negPredValue(guess, replace(y, 1, NA)), sensitivity(matrix(1:4, 2)))
confusionMatrix(prop.table(counts))$overall; confusionMatrix(guess, y, dnn = NULL)$table
postResample(mean(mt$mpg), mt$mpg); postResample(mt["wt"], mt["mpg"]); postResample(guess, as.integer(y))
seeded(createDataPartition(replace(y, c(1:3, 25), NA), p = 0.5))
seeded(upSample(mt$wt[1:6], factor(c(1, NA, 2, 2, 2, 1))))
findCorrelation(cor(mtcars), 0.99, exact = FALSE); findCorrelation(cor(airquality[1:40, 1:4]), 0.9)
predict(knnreg(mt[-1], mt$mpg), mt[1:2, c(3, 2, 4)]); predict(knn3(am ~ wt, as.matrix(mtcars)), mt[1:2, ])
predict(classDist(two[1:2], y), two[1:2, 1:2], trans = NULL)
bounded <- seeded(train(mpg ~ ., mt, method = "lm", trControl = trainControl("cv", 3, predictionBounds = c(18L, 22L))))
predict(bounded, mt[c(1, 15), ])
near <- seeded(train(mpg ~ ., mt, method = "knn", tuneLength = 1, trControl = trainControl("cv", 3)))
summary(diff(resamples(list(bounded, b = near)), metric = "RMSE", adjustment = "none"))
curve <- roc(y, s)
roc(y, s, ci = TRUE, conf = 0.9)$ci; roc(y, s, partial.auc = c(1, 0.8), partial.auc.f = "se")$auc
seeded(ci(y, s, m = "b", boot.n = 5))[1:3]; var(auc(curve))
roc.test(y, s, two$Sepal.Width, alt = "g")$p.value
roc.test(curve, roc(Species ~ Sepal.Width, two))$method
auc(roc(y, s, direction = ">"), partial.auc = c(1, 0.8), partial.auc.correct = TRUE)
head(coords(curve, NULL), 2); coords(curve, quantile(s, 1:2 / 4)); coords(curve, 6:7, ret = "se", transpose = TRUE)
chances <- predict(MASS::lda(Species ~ Sepal.Width, iris))$posterior
multiclass.roc(iris$Species, replace(chances, 1, NA), direction = "<")$auc
multiclass.roc(Species ~ setosa + versicolor + virginica, data.frame(iris[5], chances))$auc
table <- print(near); table; is.null(print(preProcess(mt)))
halves <- function(...) trainControl("cv", 2, ...)
seeded(train(mpg ~ ., mt, method = "knn", metric = "rmse", trControl = halves()))$bestTune
seeded(train(two[1:4], y, method = "knn", trControl = halves(summaryFunction = mnLogLoss, classProbs = TRUE)))$maximize
twoClassSummary(data.frame(obs = y, pred = guess), levels(y))
gappy <- function(method) seeded(train(Temp ~ ., airquality[1:40, 1:4], method = method, na.action = na.omit, trControl = halves()))
predict(gappy("lm"))[4:7]; predict(gappy("svmLinear2"))[4:7]; fitted(gappy("rpart"))[4:7]
str(seeded(rfe(mt[-1], mt$mpg, 1:2, "rmse", rfeControl = rfeControl(lmFuncs, number = 2)))[c("optsize", "maximize")])
predict(classDist(two[1:2], y), two[1, 1:2])
