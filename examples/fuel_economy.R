# What decides a car's fuel economy? A linear model and a regression tree on the built-in mtcars.

# Start from every column, and let AIC drop the ones that add nothing.
full <- lm(mpg ~ ., data = mtcars)
chosen <- step(full, direction = "backward", trace = 0)
summary(chosen)

# The seven columns that went explain no more than chance would.
anova(chosen, full)

# A tree, cut back to the smallest size within 0.3 standard errors of the best.
set.seed(1234)
tree <- rpartXse(mpg ~ ., mtcars, se = 0.3)
printcp(tree)

# Both models on two cars.
cars <- mtcars[c("Fiat 128", "Camaro Z28"), ]
round(cbind(actual = cars$mpg, linear = predict(chosen, cars), tree = predict(tree, cars)), 1)
