# Which juice is bought? Several classifiers on one split.
library(ISLR); library(MASS); library(rpart); library(e1071)
suppressMessages(library(randomForest))
set.seed(9004)
train = sample(dim(OJ)[1], 800)
OJ.train = OJ[train, ]; OJ.test = OJ[-train, ]
f = Purchase ~ LoyalCH + PriceDiff + StoreID + SpecialCH
models = list(lda = lda(f, OJ, subset = train), qda = qda(f, data = OJ.train), tree = rpart(f, OJ.train, method = "class"),
              svm = svm(f, data = OJ.train, kernel = "linear", cost = 0.01), forest = randomForest(f, OJ.train, ntree = 50))
models$lda
printcp(models$tree)
summary(models$svm)
classify = function(m) switch(class(m)[1], lda = , qda = predict(m, OJ.test)$class, rpart = predict(m, OJ.test, type = "class"), predict(m, OJ.test))
preds = data.frame(lapply(models, classify))
sort(round(colMeans(preds != as.character(OJ.test$Purchase)), 4))
vote = apply(preds, 1, function(r) names(which.max(table(r))))
tab = table(vote, truth = OJ.test$Purchase); tab
round(prop.table(tab, 2) * 100, 1)
mcnemar.test(preds$lda == OJ.test$Purchase, preds$forest == OJ.test$Purchase)
binom.test(sum(diag(tab)), sum(tab))$conf.int
post = predict(models$lda, OJ.test)$posterior[, "MM"]
pos = OJ.test$Purchase == "MM"
(sum(rank(post)[pos]) - sum(1:sum(pos))) / (sum(pos) * sum(!pos))
t(sapply(c(low = .3, mid = .5), function(k) c(tpr = mean(post[pos] > k), fpr = mean(post[!pos] > k))))
imp = importance(models$forest); imp[order(-imp[, 1]), , drop = FALSE]
classAgreement(tab)
