# What scripts commonly do with these models, and e1071's moments.
library(randomForest)
library(e1071)
library(MASS)
options(digits = 5)
set.seed(1)
train <- sample(150, 100)
forest <- randomForest(Species ~ ., data = iris, subset = train, ntree = 3, imp = T, do.trace = TRUE)
summary(forest)
forest$note <- "kept"
mean(predict(forest, newdata = iris[-train, ], type = "class") == iris$Species[-train])
forest$importance[order(-forest$importance[, 5]), ]
attr(forest$terms, "term.labels")
by_name <- function(method, form, rows) method(form, data = iris[rows, ])
for (method in list(svm, naiveBayes, lda, qda)) print(class(by_name(method, Species ~ ., train)))
do.call(svm, list(Species ~ ., iris, cost = 3))$cost
sapply(1:2, function(m) randomForest(mpg ~ . - wt, mtcars, mtry = m, ntree = 4)$mse[4])
e1071::svm(formula = mpg ~ poly(wt, 2), data = mtcars, scale = FALSE)$rho
update(svm(mpg ~ wt, mtcars), cost = 4)$tot.nSV
MASS::lda(Species ~ Sepal.Length, iris)
predict(naiveBayes(iris[, 1:4], iris[, 5]), iris[c(1, 51), -5], type = "class", laplace = 1)
summary(naiveBayes(Species ~ ., iris))
y <- iris$Species
width <- iris$Petal.Width
table(predict(randomForest(y ~ width, ntree = 5), data.frame(width = c(0.1, 2.4))))
table(predict(lda(y ~ width))$class)
tune(svm, y ~ width, ranges = list(cost = 1:2), data = data.frame(y, width))$best.performance
sapply(1:3, function(type) c(skewness(mtcars$mpg, type = type), kurtosis(mtcars$mpg, type = type)))
c(skewness(airquality$Ozone), skewness(airquality$Ozone, na.rm = TRUE), skewness(1), kurtosis(numeric()))
