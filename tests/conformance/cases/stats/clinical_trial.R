set.seed(21); placebo <- round(rnorm(14, 140, 12)); drug <- round(rnorm(14, 131, 15))
t.test(drug, placebo, alt = "l", var.eq = T)
t.test(drug, placebo, paired = T, conf = .9)$conf.int
t.test(drug - placebo, mu = -5, na.rm = TRUE)
t.test(drug, placebo, alternative = "two.sided", alpha = 0.05)$p.value
t.test(c(a = 1, b = 3, c = 9), mu = c(m = 2))
t.test(len ~ supp, data = ToothGrowth, subset = dose == 2)
t.test(mtcars["mpg"], mu = 20)$statistic
t.test(drug > 130, placebo > 130)$p.value
with(ToothGrowth, t.test(len[supp == "OJ"], len[supp == "VC"], equal.var = TRUE))$parameter
t.test(rnorm(9), rnorm(9))$statistic
wilcox.test(rnorm(9), rnorm(9))$statistic
var.test(rnorm(9), rnorm(9), alternative = "g")
var.test(len ~ supp, ToothGrowth, alpha = .05)$p.value
wilcox.test(drug, placebo, paired = TRUE, exact = FALSE, na.rm = TRUE)
wilcox.test(mpg ~ am, mtcars, conf.int = TRUE, exact = FALSE)
power.t.test(delta = 5, sd = 12, power = .8)
power.anova.test(groups = 4, n = 5, between.var = 1, within.var = 3)
power.anova.test(groups = 3, between.var = var(c(120, 130, 140)), within.var = 500, power = .9)
power.anova.test(n = 8, groups = 3, within.var = 4, power = .8)$between.var
power.t.test(n = c(10, 20, 40), delta = 1)
power.t.test(n = 20, delta = seq(.5, 1.5, .5), type = "paired")$power
power.prop.test(n = c(50, 100), p1 = .5, p2 = .7)$power
shapiro.test(drug)
ks.test(drug, "pnorm", mean(drug), sd(drug))
ks.test(rnorm(20), runif(15))
by(ToothGrowth$len, ToothGrowth$supp, shapiro.test)
str(t.test(drug, placebo))
print(t.test(drug, placebo), digits = 4)
