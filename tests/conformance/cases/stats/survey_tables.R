tab <- table(mtcars$cyl, mtcars$gear)
x <- chisq.test(tab); x; round(x$expected, 2); x$residuals
chisq.test(mtcars$am, mtcars$vs, correct = F)
chisq.test(c(A = 20, B = 35, C = 45), p = c(1, 1, 2), rescale.p = TRUE)$stdres
chisq.test(table(iris$Species))$expected
chisq.test(xtabs(Freq ~ Hair + Eye, as.data.frame(HairEyeColor)))$stdres
chisq.test(data.frame(yes = c(12, 30), no = c(25, 14), row.names = c("m", "f")))$observed
set.seed(4); chisq.test(tab, simulate.p.value = TRUE, B = 500)
chisq.test(sample(3, 60, TRUE), sample(2, 60, TRUE))$statistic
fisher.test(sample(2, 30, TRUE), sample(2, 30, TRUE))$p.value
fisher.test(tab, workspace = 2e6)
fisher.test(matrix(c(8, 2, 1, 5), 2), alternative = "greater")
prop.test(c(45, 60), c(100, 110), correct = FALSE)
prop.test(table(mtcars$am, mtcars$vs))$estimate
prop.test(x = 42, n = 80, p = .4, alternative = "greater")
binom.test(sum(mtcars$am), nrow(mtcars))
binom.test(table(mtcars$am), p = .3)
mcnemar.test(matrix(c(30, 5, 14, 21), 2))
mantelhaen.test(UCBAdmissions)
summary(tab)
pairwise.prop.test(c(a = 15, b = 25, c = 40), c(50, 50, 60))
prop.trend.test(c(15, 25, 40), c(50, 50, 60))
poisson.test(c(11, 23), c(800, 3011))
dmultinom(c(1, 2, 1), prob = c(1, 3, 1))
