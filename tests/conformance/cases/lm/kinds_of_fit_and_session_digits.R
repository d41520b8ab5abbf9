# The companions of lm on weighted, incomplete and generalised fits, and under other options.
for (name in c("car", "MASS", "boot", "lmtest", "sandwich")) library(name, character.only = TRUE)
d <- transform(mtcars, gap = replace(drat, c(3, 9), NA), grade = ordered(c(1, 3, 2, 2)))
weighted <- lm(mpg ~ wt, d, weights = hp)
through_zero <- glm(factor(vs) ~ 0 + wt + hp, binomial, d)
set.seed(1)
durbinWatsonTest(weighted, reps = 50)
durbinWatsonTest(through_zero, reps = 50)
inverseResponsePlot(weighted)
names(crPlots(lm(mpg ~ wt + factor(am), d)))
outlierTest(glm.nb(hp ~ wt, d))
dwtest(through_zero)$statistic
bptest(glm(cbind(gear, carb) ~ wt, binomial, d))$statistic
waldtest(through_zero)
lrtest(glm(am ~ gap, binomial, d))
vcovCL(aov(mpg ~ wt, d), d$carb)
boxcox(glm(mpg ~ wt, data = d), 0:1, plotit = FALSE)$y
predict(lm(mpg ~ 0 + wt, d), d[1:2, ], se.fit = TRUE)$se.fit
ranks <- polr(grade ~ gap, d, na.action = na.exclude)
is.na(predict(ranks))[1:4]
both <- aov(cbind(log(mpg), log(hp)) ~ wt, d)
both
summary(both)
coef(both)

long <- setNames(d[c("mpg", "wt", "hp")], c("y", strrep(c("a", "b"), 35)))
sum_of_two <- str2lang(paste(names(long)[-1], collapse = " + 1 * "))
eval(bquote(bptest(y ~ I(.(sum_of_two)), data = long)))
Anova(lm(eval(bquote(I(.(sum_of_two)) ~ y)), long))

options(digits = 3)
ranks
boot.ci(boot(d$mpg, function(x, i) mean(x[i]), 200), type = "norm")
model.tables(aov(mpg ~ factor(cyl), d))
select(lm.ridge(mpg ~ wt + hp, d, lambda = 1:3))
drop1(weighted, scale = 5.4321)
options(digits = 7, OutDec = ",")
summary(lm(mpg ~ qsec, d))
