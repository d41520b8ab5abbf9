suppressMessages({library(pROC); library(rpart); library(randomForest)})
r <- roc(infert$case, infert$spontaneous, quiet = TRUE)
plot(r, print.auc = TRUE, print.auc.y = .4, print.auc.pattern = "Area %.2f", legacy.axes = TRUE, grid = c(.1, .2), col = "blue")
par("mar")
plot(roc(infert$case, infert$induced, quiet = TRUE), add = TRUE, print.thres = "best", print.thres.best.method = "closest.topleft")
shown <- plot.roc(infert$case, infert$age, percent = TRUE, quiet = TRUE, max.auc.polygon = TRUE, auc.polygon = TRUE, auc.polygon.col = "skyblue")
shown$auc
tree <- rpart(case ~ spontaneous + induced + age, infert, method = "class")
at <- plot(tree, TRUE, .5, margin = .1)
at$y
text(tree, use.n = TRUE, all = TRUE, cex = .8)
set.seed(1)
forest <- randomForest(mpg ~ wt + hp, mtcars, ntree = 20)
effect <- partialPlot(forest, mtcars, "wt", n.pt = 4)
effect
partialPlot(forest, mtcars, wt, add = TRUE, col = 2)
