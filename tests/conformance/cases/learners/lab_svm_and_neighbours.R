# Left out, as rformula stops at them:
#   table(knn1(train.X, test.X, Direction[train]))
#   table(knn(round(train.X), round(test.X), Direction[train], k = 3, use.all = FALSE))
#   sigmoid(1)
#   impute(as.matrix(airquality[1:6, 1:2]))
library(e1071)
library(ISLR)
library(class)
library(MASS)
library(ROCR)
set.seed(1)
x = matrix(rnorm(40 * 2), ncol = 2)
y = c(rep(-1, 20), rep(1, 20))
x[y == 1, ] = x[y == 1, ] + 1
dat = data.frame(x = x, y = as.factor(y))
svmfit = svm(y ~ ., data = dat, kernel = "linear", cost = 10, scale = FALSE)
plot(svmfit, dat)
svmfit$index
summary(svmfit)
tune.out = tune(svm, y ~ ., data = dat, kernel = "linear", ranges = list(cost = c(0.001, 0.01,
    0.1, 1, 5, 10, 100)))
summary(tune.out)
summary(tune.out$best.model)
tune.out
plot(tune.out)
coef(svmfit)
t(svmfit$coefs) %*% svmfit$SV
to = tune(svm, y ~ ., data = dat, kernel = "radial", ranges = list(cost = c(0.1, 1, 10), gamma = c(0.5,
    1)))
to$best.parameters
plot(to)
to$performances
fitted = attributes(predict(to$best.model, dat, decision.values = TRUE))$decision.values
perf = performance(prediction(fitted, dat$y), "tpr", "fpr")
plot(perf, colorize = TRUE, print.cutoffs.at = seq(0, 1, 0.5), text.adj = c(-0.2, 1.7))
perf
as.numeric(performance(prediction(-fitted, dat$y), "auc")@y.values)
tune.svm(y ~ ., data = dat, gamma = 10^(-2:-1), cost = 10^(0:1))
summary(tune.knn(x, factor(y), k = 1:4, tunecontrol = tune.control(sampling = "boot")))
tune.rpart(Species ~ ., data = iris, minsplit = c(5, 30))
tune(randomForest::randomForest, train.x = iris[, 1:4], train.y = iris$Species, ranges = list(mtry = 1:2),
    ntree = 10)
attach(Smarket)
train = (Year < 2005)
train.X = cbind(Lag1, Lag2)[train, ]
test.X = cbind(Lag1, Lag2)[!train, ]
set.seed(1)
table(knn(train.X, test.X, Direction[train], k = 3), Direction[!train])
table(knn(as.matrix(Lag2[train]), as.matrix(Lag2[!train]), Direction[train], k = 1))
table(knn(data.frame(Lag2[train]), data.frame(Lag2[!train]), Direction[train], k = sqrt(50)))
table(knn.cv(train.X, Direction[train], k = 5))
lda.fit = lda(Direction ~ Lag1 + Lag2, data = Smarket, subset = train)
lda.fit
plot(lda.fit)
summary(lda.fit)
qda(Direction ~ Lag1 + Lag2, data = Smarket, subset = train)
lda(Species ~ ., iris)
lda(Purchase ~ PriceCH + PriceMM + LoyalCH + STORE, OJ)
lda(type ~ ., fgl)$scaling
nb.fit = naiveBayes(Direction ~ Lag1 + Lag2, data = Smarket, subset = train)
nb.fit
predict(nb.fit, Smarket[!train, ], type = "raw")[1:3, ]
summary(nb.fit)
svm(Purchase ~ ., kernel = "poly", data = OJ[1:200, ], degree = 2)
svm(mpg ~ ., data = Auto[, -9], type = "eps")
kurtosis(Lag1)
moment(Lag1, 3, center = TRUE)
