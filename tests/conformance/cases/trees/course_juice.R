# Left out, as rformula stops at them:
#   performance(pred, "prbe")@y.values
#   performance(pred, "aucpr")@y.values
#   ScoreQuadraticWeightedKappa(c(1, 2, 3), c(1, 2, 2))
#   mapk(2, list(1:2), list(2:3))
library(caTools)
library(rpart)
library(ROCR)
library(caret)
library(randomForest)
library(ISLR)
set.seed(3000)
spl = sample.split(OJ$Purchase, SplitRatio = 0.7)
Train = subset(OJ, spl == TRUE)
Test = subset(OJ, spl == FALSE)
Tree = rpart(Purchase ~ LoyalCH + PriceDiff + Store7, data = Train, method = "class", minbucket = 25)
P = predict(Tree, newdata = Test)
pred = prediction(P[, 2], Test$Purchase)
pred
perf = performance(pred, "tpr", "fpr")
plot(perf)
str(performance(pred, "auc"))
performance(pred, "auc")@y.values
slotNames(pred)
pred@cutoffs
acc <- performance(pred, "acc")
slot(acc, "x.values")[[1]][which.max(slot(acc, "y.values")[[1]])]
performance(pred, "lift", "rpp")@y.values
colAUC(P, Test$Purchase)
colAUC(P[, 2], Test$Purchase, plotROC = TRUE)
s <- sample.split(OJ, SplitRatio = 0.8)
s
table(sample.split(Auto$mpg, SplitRatio = 2/3))
table(sample.split(Y = OJ$Purchase, SplitRatio = 100))
tr = train(Purchase ~ LoyalCH + PriceDiff + Store7, data = Train, method = "rpart", trControl = trainControl(method = "cv",
    number = 10), tuneGrid = expand.grid(.cp = (0:10) * 0.005))
tr
best.tree = tr$finalModel
best.tree
f <- randomForest(Purchase ~ ., data = Train, ntree = 30, nodesize = 25)
vu = varUsed(f, count = TRUE)
vusorted = sort(vu, decreasing = FALSE, index.return = TRUE)
dotchart(vusorted$x, names(f$forest$xlevels[vusorted$ix]))
vusorted$x
pre = preProcess(Auto[, 1:5])
summary(predict(pre, Auto[, 1:5]))
pre$mean
summary(pre)
Pen = matrix(c(0, 1, 2, 2, 0, 1, 4, 2, 0), byrow = TRUE, nrow = 3)
rpart(Species ~ ., iris, method = "class", cp = 5e-05, parms = list(loss = Pen))
library(Metrics)
rmse(1:3, c(1, 2, 5))
auc(c(0, 1, 1, 0), c(0.1, 0.8, 0.3, 0.4))
accuracy(1:3, c(1, 2, 2))
rmsle(1:3, 2:4)
ce(1:3, c(1, 2, 2))
logLoss(c(0, 1), c(0.2, 0.7))
