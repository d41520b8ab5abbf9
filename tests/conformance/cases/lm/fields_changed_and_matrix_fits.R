# Changing a fit's fields, alias, simulate, and fits to a design matrix.
m <- lm(mpg ~ wt + hp, mtcars)
flat <- m
flat$coefficients["wt"] <- 0
flat$model <- NULL
predict(flat, mtcars[1:2, ])
s <- summary(m)
s$coefficients[, 2] <- 1
s
alias(lm(mpg ~ wt + qsec + total, transform(mtcars, total = wt / 3 - qsec)))
simulate(lm(mpg ~ wt, mtcars[1:3, ]), 2, seed = 3)
X <- cbind(1, wt = mtcars$wt)
str(lm.fit(X, mtcars$mpg))
lm.wfit(X, mtcars$mpg, mtcars$hp)$coefficients
lsfit(mtcars$wt, mtcars$mpg)$coefficients
padded <- lm(Ozone ~ Wind, airquality[1:12, ], na.action = na.exclude)
influence.measures(padded)
options(scipen = 999, digits = 4)
summary(m)
