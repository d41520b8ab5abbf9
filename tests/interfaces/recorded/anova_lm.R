anova(lm(mpg ~ wt + hp, data = mtcars))
