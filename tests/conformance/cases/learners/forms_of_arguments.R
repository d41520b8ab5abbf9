library(e1071); library(rpart); library(randomForest); library(ipred)
ir <- iris[c(1:12, 51:62, 101:112), ]; new <- iris[c(20, 70, 120), ]
mt <- mtcars[c("mpg", "wt", "hp", "qsec")]; folds <- tune.control(cross = 3)
seeded <- function(e) { set.seed(1); e }
svm(mpg ~ ., as.matrix(mt), epsilon = c(0.2, 0.3), cost = 2^(2:3))
svm(mt[-1], mt[1])$rho
svm(Species ~ ., ir, scale = c(TRUE, FALSE))$scaled
seeded(svm(mpg ~ ., mt, cross = 3))$tot.MSE
naiveBayes(ir[1:24, 1:2], ir[1:24, 5, drop = FALSE])$tables[[1]][, 1]
costs <- list(cost = c(0.01, 2))
seeded(tune(svm, Species ~ ., data = ir, validation.x = new, ranges = costs, tunecontrol = folds))$performances
seeded(tune(svm, Species ~ ., data = ir, ranges = costs, tunecontrol = tune.control(random = TRUE)))$nparcomb
seeded(tune.svm(Species ~ ., data = ir, cost = 1:2, validation.x = new, tunec = tune.control(sampling = "fix")))$performances
first <- function(model, x) ir$Species[rep(1, nrow(x))]
seeded(tune.svm(Species ~ ., data = ir, cost = 1:2, predict.func = first, tunecontrol = folds))$performances
seeded(tune.rpart(Species ~ ., data = ir, cp = 0.1, parms = list(prior = c(0.98, 0.01, 0.01)), tunecontrol = folds))
typeof(skewness(c(1, NA)))
tree <- rpart(model.frame(Species ~ log(Petal.Width), ir))
path.rpart(tree, rownames(tree$frame)[2]); print(suppressWarnings(path.rpart(tree, 99)))
str(na.roughfix(data.frame(a = c(1L, NA, 3L, 5L), b = c(1L, NA, 3L, NA))))
seeded(rfImpute(as.matrix(airquality[1:20, 1:3]), airquality$Temp[1:20], iter = 3, ntree = 10))[c(5, 10), ]
seeded(tuneRF(iris[1:4], iris$Species, sqrt(5), stepFactor = 1.5, plot = FALSE))
seeded(tuneRF(ir[1:4], ir$Species, plot = FALSE, trace = FALSE, doBest = TRUE))$call
forest <- seeded(randomForest(mpg ~ ., as.matrix(mt), ntree = 5))
partialPlot(forest, as.matrix(mt), 2, n.pt = 2, plot = FALSE)$y
partialPlot(seeded(randomForest(Species ~ ., ir, ntree = 5)), ir, "Petal.Width", "virg", n.pt = 2, plot = FALSE)$y
print(bags <- seeded(bagging(Species ~ ., ir, keepX = FALSE, nbag = 3))); bags$X
