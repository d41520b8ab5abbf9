p <- prcomp(USArrests, scale = TRUE); p; summary(p)
prcomp(iris[1:4], center = TRUE, scale. = TRUE, data = iris)$sdev
prcomp(mtcars[1:4], cor = TRUE)$sdev
summary(p)$importance[2, ]; head(predict(p, USArrests), 2)
print(summary(p), digits = 2)
plot(p, type = "l"); biplot(p, scale = 0); screeplot(p)
q <- princomp(USArrests, cor = TRUE); q; summary(q, loadings = TRUE)
print(summary(q), digits = 3)
print(summary(q, loadings = TRUE, cutoff = .3), digits = 2)
princomp(covmat = cov(USArrests))
loadings(princomp(covmat = cor(mtcars[1:4]), cor = TRUE))
summary(princomp(~ ., data = airquality[1:4], cor = TRUE, na.action = na.omit))
princomp(~ mpg + wt + hp, mtcars, subset = cyl > 4)$sdev
princomp(covmat = ability.cov)$sdev
head(q$scores, 2); q$loadings[, 1:2]
f <- factanal(mtcars[1:7], 2, rotation = "promax"); print(f, digits = 2, cutoff = .3, sort = TRUE)
varimax(p$rotation[, 1:2])
