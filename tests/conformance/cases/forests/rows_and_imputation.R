library(randomForest); library(MASS)
set.seed(1); p <- randomForest(Species ~ ., iris, ntree=40, proximity=TRUE)
round(head(outlier(p)), 3); round(tail(outlier(p$proximity)), 3)
m <- margin(p); m[c(1, 71, 84, 120)]; class(m); mean(m); plot(m)
set.seed(5); head(rfImpute(Temp ~ ., airquality, iter=2, ntree=30))
d <- iris; d$Size <- cut(d$Sepal.Length, 3, c("s", "m", "l")); d$Size[c(3, 60, 110, 140)] <- NA; d$Petal.Width[c(5, 70)] <- NA
set.seed(6); f <- rfImpute(Species ~ ., d, iter=2, ntree=30); f[c(3, 5, 60, 70, 110, 140), ]; runif(1)
set.seed(7); head(rfImpute(airquality[, 1:4], airquality$Month, iter=1, ntree=50))
try(rfImpute(Species ~ ., iris))
