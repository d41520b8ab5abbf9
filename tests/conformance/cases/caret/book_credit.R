# Left out, as rformula stops at them:
#   p <- ggplot(calCurve)
#   thresholder(lrFull, threshold = c(0.3, 0.5))
#   smooth(FullRoc)
library(caret)
library(pROC)
data(GermanCredit)
GermanCredit <- GermanCredit[, -nearZeroVar(GermanCredit)]
set.seed(100)
inTrain <- createDataPartition(GermanCredit$Class, p = 0.5)[[1]]
tr <- GermanCredit[inTrain, 1:15]
te <- GermanCredit[-inTrain, 1:15]
fiveStats <- function(...) c(twoClassSummary(...), defaultSummary(...))
ctrl <- trainControl(method = "LGOCV", number = 4, summaryFunction = fiveStats, classProbs = TRUE,
    savePredictions = TRUE)
set.seed(476)
lrFull <- train(Class ~ ., data = tr, method = "glm", metric = "ROC", trControl = ctrl)
lrFull
head(lrFull$pred)
confusionMatrix(lrFull, norm = "none")
FullRoc <- roc(response = lrFull$pred$obs, predictor = lrFull$pred$Bad, levels = rev(levels(lrFull$pred$obs)))
FullRoc
auc(FullRoc)
ci.auc(FullRoc)
ci(FullRoc)
plot(FullRoc, legacy.axes = TRUE)
plot(FullRoc, type = "s", col = rgb(0.2, 0.2, 0.2, 0.2), add = TRUE, legacy.axes = TRUE)
plot(FullRoc, print.thres = c(0.5, 0.3), type = "S", print.thres.pattern = "%.3f (Spec = %.2f, Sens = %.2f)",
    print.thres.cex = 0.8, legacy.axes = TRUE)
coords(FullRoc, x = "best", best.method = "closest.topleft")
coords(FullRoc, x = "best", ret = "threshold", transpose = FALSE)
coords(FullRoc, 0.5, ret = c("accuracy", "ppv", "npv", "youden"))
var(FullRoc)
set.seed(476)
ldaFit <- train(tr[, 1:7], tr$Class, method = "lda", preProc = c("center", "scale"), metric = "ROC",
    trControl = ctrl)
ldaFit
varImp(ldaFit)
res <- data.frame(obs = te$Class, lr = predict(lrFull, te, type = "prob")[, 1], lda = predict(ldaFit,
    te, type = "prob")[, "Bad"])
liftCurve <- lift(obs ~ lr + lda, data = res)
liftCurve
p <- xyplot(liftCurve, auto.key = list(columns = 2, lines = TRUE, points = FALSE))
calCurve <- calibration(obs ~ lr, data = res, cuts = 5)
p <- xyplot(calCurve)
sensitivity(predict(lrFull, te), te$Class, positive = "Good")
posPredValue(predict(lrFull, te), te$Class, positive = "Good", prevalence = 0.9)
set.seed(1)
set.seed(1)
train(Class ~ ., tr, method = "rpart", metric = "Kappa", parms = list(loss = matrix(c(0, 1,
    3, 0), 2)), trControl = trainControl("cv", 3, sampling = "down"))
set.seed(1)
train(Class ~ ., tr, method = "rpart", tuneGrid = expand.grid(.cp = seq(0.01, 0.05, 0.01)),
    control = rpart::rpart.control(minsplit = 5), trControl = trainControl("cv", 3, selectionFunction = "oneSE"))
set.seed(1)
train(Class ~ ., tr, method = "rpart", minbucket = 25, tuneLength = 4, trControl = trainControl("cv",
    3))
up <- upSample(x = tr[, 1:7], y = tr$Class, yname = "Class")
table(up$Class)
roc(res$obs, res$lr, plot = TRUE, print.auc = TRUE, ci = TRUE)
roc.test(roc(obs ~ lr, res), roc(obs ~ lda, res))
p <- ggroc(list(a = roc(obs ~ lr, res), b = roc(obs ~ lda, res)))
head(class2ind(tr$Class), 2)
