kruskal.test(weight ~ feed, chickwts)
kruskal.test(Ozone ~ Month, data = airquality)
kruskal.test(ordered(mtcars$carb), mtcars$cyl)$statistic
bartlett.test(len ~ interaction(supp, dose), ToothGrowth)
fligner.test(count ~ spray, InsectSprays)
oneway.test(weight ~ group, PlantGrowth, var.equal = TRUE)
pairwise.t.test(chickwts$weight, chickwts$feed, p.adj = "bonf")
pairwise.t.test(chickwts$weight, chickwts$feed, p.adj = "none", conf.level = .9)$p.value[1:2, 1:2]
with(airquality, pairwise.wilcox.test(Ozone, Month, "BH", exact = FALSE))
p.adjust(c(a = .01, b = .04, c = NA, d = .2), "fdr")
p.adjust(matrix(c(.01, .02, .03, .2), 2))
friedman.test(matrix(c(1, 2, 3, 2, 3, 1, 3, 1, 2, 1, 3, 3), 4, byrow = TRUE))
cor.test(mtcars$wt, mtcars$mpg, use = "complete.obs")
cor.test(~ Ozone + Temp, airquality, method = "s", exact = FALSE)
cor.test(mtcars$hp, mtcars$qsec, method = "kendall", na.rm = TRUE)
cor.test(mtcars$hp, mtcars$qsec, method = c("pearson", "kendall", "spearman"))$estimate
set.seed(2); cor.test(rnorm(9), rnorm(9))$estimate
round(cor(airquality, use = "pair", method = "spearman"), 2)
cor(mtcars[1:3], mtcars$qsec)
cov(rnorm(5), rnorm(5))
mahalanobis(iris[1:3, 1:4], colMeans(iris[1:4]), cov(iris[1:4]))
cc <- cancor(LifeCycleSavings[, 2:3], LifeCycleSavings[, -(2:3)]); cc
cancor(mtcars$mpg, as.matrix(mtcars[c("wt", "hp")]))
