library(caret); library(e1071); library(randomForest)
air <- airquality[1:40, 1:4]
air$kind <- c("a", "b", NA, "a"); air$flat <- c(NA, NA, rep(1, 38))
predict(preProcess(air, c("zv", "knnImpute")), air[4:6, ])
abs(predict(preProcess(air, c("zv", "medianImpute", "pca")), air[4:5, ])[-1])
filterVarImp(data.frame(air[1:2], few = replace(round(air$Wind / 5), 1:6, NA)), air$Temp, nonpara = TRUE)
cars <- transform(mtcars, y = factor(vs))[c("y", "am", "gear", "wt")]
predict(naiveBayes(y ~ ., cars), transform(cars[c(1, 4, 27), ], am = am == 1, gear = factor(gear)), "raw")
hot <- factor(air$Temp > 68)
confusionMatrix(hot[1], hot[1])$overall[1:2]
set.seed(1)
predict(randomForest(hot ~ Wind + Ozone, air, na.action = na.omit, ntree = 3), air[5, ])
