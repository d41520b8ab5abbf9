# aov with Error(), several responses, a fit as its formula, and empty cells.
d <- transform(mtcars, cyl = factor(cyl), am = factor(am))
split_plot <- aov(yield ~ N * P * K + Error(block), npk)
split_plot
summary(split_plot)
summary(aov(extra ~ group + Error(ID / group), sleep))
aov(yield ~ block + N * P * K, npk)
aov(Ozone ~ Wind, airquality)
summary(aov(cbind(mpg, hp) ~ cyl, d))
summary(aov(lm(mpg ~ wt + cyl, d)), intercept = TRUE)
TukeyHSD(aov(mpg ~ cyl * am, d), ordered = TRUE)
suppressWarnings(TukeyHSD(aov(mpg ~ wt + cyl, d), "cyl"))
head(TukeyHSD(aov(mpg ~ cyl * factor(gear), d))[[3]])
