# Leave-one-out cross-validation of a glm with cv.glm, on 392 rows
library(boot)
auto <- ISLR::Auto
# timed
cv.glm(auto, glm(mpg ~ poly(horsepower, 2), data = auto))$delta
