suppressMessages(library(caret))
set.seed(1)
twoClassSim(3, linearVars = 2, noiseVars = 1)
table(twoClassSim(2000, intercept = -8)$Class)
d <- data.frame(y = factor(sample(c("a", "b"), 30, TRUE)), p = round(runif(30), 1), q = runif(30))
l <- lift(y ~ p + q, d); l; head(l$data, 14)
l <- lift(y ~ p, data = d, class = "b", labels = c(p = "First")); l; head(l$data, 3)
k <- calibration(y ~ p, d, cuts = 4); k; k$data
calibration(y ~ p + q, data = d)$data
checkConditionalX(mtcars[c("vs", "am", "gear", "mpg")], factor(mtcars$cyl))
maxDissim(iris[1:3, 1:4], iris[4:150, 1:4], n = 4)
maxDissim(iris[1:3, 1:4], iris[4:150, 1:4], n = 4, obj = sumDiss)
centres <- classDist(iris[1:4], iris$Species); centres; predict(centres, iris[c(1, 60), 1:4])
MASS::mvrnorm(2, c(a = 1, b = 2, c = 3), cov(trees)); MASS::mvrnorm(1, 1:3, diag(3)); MASS::mvrnorm(2, 0, 4); MASS::mvrnorm(2, 1:2, cov(cars))
MASS::ginv(cbind(1:3, 2:4, 3:5 * 2))
info <- getModelInfo("rf", regex = FALSE); names(info); info$rf$label; info$rf$parameters; sort(info$rf$type); getModelInfo("^lm$")$lm$label
