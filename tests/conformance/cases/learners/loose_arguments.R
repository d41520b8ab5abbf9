# Left out, as rformula stops at them:
#   skewness(mtcars[1:2])
library(e1071)
library(class)
library(ROCR)
library(MASS)
library(mlbench)
library(caTools)
data(HouseVotes84)
data(Glass)
data(Zoo)
nb <- naiveBayes(Class ~ V1 + V2, data = HouseVotes84, laplace = 1)
nb
predict(nb, HouseVotes84[1:3, -1], type = "raw")
nb$apriori
nb$tables$V1
table(predict(nb, HouseVotes84))
nb <- naiveBayes(iris[, 1:2], iris[, 5])
nb
predict(nb, iris[1, ])
class(try(predict(nb, iris[1:2, ], type = "prob"), silent = TRUE))
nb <- naiveBayes(am ~ wt, mtcars)
predict(nb, mtcars[1:3, ])
nb$levels
naiveBayes(as.factor(am) ~ ., mtcars[, c(1, 9)], usekernel = TRUE)
m <- naiveBayes(Survived ~ ., data = Titanic)
m$apriori
naiveBayes(type ~ hair + legs, Zoo)$tables
predict(naiveBayes(data.frame(a = c("x", "y", "x")), c("u", "v", "u")), data.frame(a = "x"))
s <- svm(Type ~ ., Glass, cost = 100, gamma = 1)
s
summary(s)
table(fitted(s))
s$nSV
names(s)
set.seed(1)
s <- svm(Species ~ ., iris, probability = TRUE, cross = 3)
summary(s)
p <- predict(s, iris[c(1, 70), -5], probability = TRUE)
p
attr(p, "probabilities")
s <- svm(formula = am ~ wt + hp, data = mtcars, type = "C-classification", kernel = "linear")
s
predict(s, newdata = mtcars[1:3, ])
predict(s, mtcars[1:3, ], type = "class")
svm(mpg ~ wt, mtcars, kernel = "sigmoid", method = "eps")
class(try(svm(Species ~ ., iris, kernel = "rbf"), silent = TRUE))
svm(Species ~ ., iris, C = 10, kernal = "linear")
x <- seq(0.1, 5, by = 0.5)
y <- log(x)
m <- svm(x, y)
predict(m, x)
predict(m, data.frame(x = 1:2))
m$residuals
predict(svm(y ~ x), data.frame(x = 1:2))
svm(iris[, 1:4], type = "one-classification", nu = 0.1)
svm(Species ~ ., iris, class.weights = c(setosa = 0.3))
plot(svm(Species ~ ., iris), iris, Petal.Width ~ Petal.Length, slice = list(Sepal.Width = 3,
    Sepal.Length = 4))
set.seed(1)
tune(svm, mpg ~ wt, data = mtcars, ranges = list(epsilon = seq(0, 1, 0.5), cost = 2^(2:3)))
set.seed(1)
class(try(summary(tune("svm", train.x = iris[, -5], train.y = iris[, 5], kernel = "radial", ranges = list(cost = 10^(-1:0),
    kernel = c("linear")))), silent = TRUE))
set.seed(1)
summary(tune(svm, Species ~ ., data = iris, ranges = list(kernel = c("linear", "radial")),
    tunecontrol = tune.control(sampling = "fix")))
set.seed(1)
tune(naiveBayes, Species ~ ., data = iris)
tune(lm, mpg ~ wt, data = mtcars)
set.seed(1)
k <- knn(train = scale(iris[-(1:5 * 30), 1:4]), test = scale(iris[1:5 * 30, 1:4]), cl = iris[-(1:5 *
    30), 5], k = 3, prob = TRUE)
k
summary(k)
attributes(k)
class(try(knn(iris[, 1:4], iris[1:2, 1:4], iris[, 5, drop = FALSE]), silent = TRUE))
knn(iris[, 1:4], iris[1:2, 1:4], as.matrix(iris[, 5]))
knn(mtcars[, 1:2], mtcars[1:3, 1:2], mtcars$am, k = 2.7)
class(try(knn(iris, iris, iris$Species), silent = TRUE))
class(try(knn(mtcars$wt, mtcars$wt, mtcars$am), silent = TRUE))
class(try(knn(iris[, 1:4], iris[1:2, 1:4], iris[, 5], k = 1:3), silent = TRUE))
data(ROCR.simple)
pred <- prediction(ROCR.simple$predictions, ROCR.simple$labels)
perf <- performance(pred, measure = "sens", x.measure = "spec")
class(perf)
str(perf)
unlist(performance(pred, "auc")@y.values)
attributes(performance(pred, "auc"))$y.values
max(attr(perf, "y.values")[[1]] - attr(perf, "x.values")[[1]])
summary(perf)
performance(pred, "aucpr")@y.values
performance(pred, "cost")@y.values[[1]][1:2]
performance(pred, "f")@y.values[[1]][1:2]
performance(pred, "auc")
prediction(c(0.1, 0.9), c(FALSE, TRUE))@labels
class(try(prediction(factor(c(1, 2)), c(0, 1)), silent = TRUE))
prediction(matrix(c(0.1, 0.9, 0.4)), data.frame(c(0, 1, 1)))@tp
performance(prediction(as.numeric(iris$Species[51:150]), droplevels(iris$Species[51:150])),
    "auc")@y.values
plot(perf, col = rainbow(10), main = "x", lwd = 2)
abline(0, 1)
plot(perf, avg = "threshold", colorize = TRUE)
plot(performance(pred, "acc"))
set.seed(1)
sample.split(iris$Species, 0.7)[1:10]
sample.split(1:10, 0.75)
sample.split(mtcars$am, SplitRatio = 0.8)[1:5]
skewness(mtcars$mpg, type = 2)
sapply(mtcars[1:2], kurtosis)
skewness(as.matrix(mtcars[1:2]))
classAgreement(table(iris$Species, rev(iris$Species)))$kappa
set.seed(1)
