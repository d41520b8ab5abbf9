# Left out, as rformula stops at them:
#   ab <- combine(a, b)
#   g <- grow(a, 10)
#   u <- randomForest(iris[, -5], ntree = 30)
#   randomForest(Species ~ ., iris, ntree = 20, weights = rep(1:3, 50))
#   randomForest(medv ~ ., Boston, ntree = 20, corr.bias = TRUE)
#   rpart(skips ~ Opening + Solder + Mask, data = solder.balance, method = "poisson", cp 
library(randomForest)
library(MASS)
library(ISLR)
library(rpart)
set.seed(1)
train = sample(1:nrow(Boston), nrow(Boston)/2)
bag.boston = randomForest(medv ~ ., data = Boston, subset = train, mtry = 13, importance = TRUE,
    ntree = 40)
bag.boston
yhat.bag = predict(bag.boston, newdata = Boston[-train, ])
mean((yhat.bag - Boston[-train, "medv"])^2)
importance(bag.boston, type = 1)
X.train = Boston[train, -14]
X.test = Boston[-train, -14]
rf.p = randomForest(X.train, Boston[train, 14], xtest = X.test, ytest = Boston[-train, 14],
    mtry = sqrt(13), ntree = 30)
rf.p
tail(rf.p$test$mse, 3)
set.seed(1)
randomForest(medv ~ ., Boston, mtry = 13/2, ntree = 10)
randomForest(medv ~ ., Boston, mtry = 20, ntrees = 10, ntree = 5)
a <- randomForest(Species ~ ., iris, ntree = 20, norm.votes = FALSE)
b <- randomForest(Species ~ ., iris, ntree = 20, norm.votes = FALSE)
set.seed(17)
set.seed(1)
p <- randomForest(iris[, -5], iris$Species, ntree = 40, proximity = TRUE)
round(head(outlier(p)), 3)
m <- MDSplot(p, iris$Species)
head(abs(m$points), 2)
head(margin(p))
treesize(p)[1:5]
varUsed(p)
set.seed(2)
t <- tuneRF(X.train, Boston[train, 14], ntreeTry = 20, stepFactor = 1.5, improve = 0.01)
t
pp <- partialPlot(bag.boston, Boston[train, ], lstat, n.pt = 4)
pp
set.seed(3)
set.seed(3)
set.seed(3)
randomForest(default ~ ., Default[1:1500, ], ntree = 20, strata = Default$default[1:1500],
    sampsize = c(30, 30), cutoff = c(0.7, 0.3), classwt = c(1, 2))
Hitters2 <- Hitters
randomForest(log(Salary) ~ ., Hitters2, na.action = na.omit, ntree = 10)
randomForest(Salary ~ ., Hitters2, na.action = na.roughfix, ntree = 10, do.trace = 5)
High = ifelse(Carseats$Sales <= 8, "No", "Yes")
Carseats = data.frame(Carseats, High)
class(try(randomForest(High ~ . - Sales, Carseats), silent = TRUE))
tr <- rpart(High ~ . - Sales, Carseats)
printcp(tr)
pr <- prune(tr, cp = tr$cptable[which.min(tr$cptable[, "xerror"]), "CP"])
pr
set.seed(4)
set.seed(4)
path.rpart(pr, nodes = c(2, 3))
labels(pr)
head(residuals(pr))
meanvar(rpart(Sales ~ Price, Carseats))
print(pr, digits = 2)
names(pr)
pr$frame[1:3, 1:8]
pr$control$minbucket
