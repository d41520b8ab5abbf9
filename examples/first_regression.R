# A first regression: how far does a car travel before it stops? The data are the built-in cars.

# Keep a fifth of the rows back, so that the model is judged on cars that it has not seen.
set.seed(7)
held_back <- sample(nrow(cars), nrow(cars) / 5)
training <- cars[-held_back, ]
testing <- cars[held_back, ]

line <- lm(dist ~ speed, data = training)
summary(line)

# Braking energy grows with the square of the speed, so try a curve too.
curve <- lm(dist ~ I(speed^2), data = training)

typical_error <- function(model) sqrt(mean((testing$dist - predict(model, testing))^2))
round(c(line = typical_error(line), curve = typical_error(curve)), 2)

# The range in which 19 of 20 stops from 21 mph should fall, in feet.
predict(curve, data.frame(speed = 21), interval = "prediction")

plot(dist ~ speed, data = training, xlab = "Speed (mph)", ylab = "Stopping distance (ft)")
points(dist ~ speed, data = testing, pch = 19, col = "red")
abline(line)
legend("topleft", c("training", "held back"), pch = c(1, 19), col = c("black", "red"))
