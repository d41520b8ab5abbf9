# Run with GNU R in this folder to make written_by_r.RData again.
source("objects.R")
saved <- objects
adder <- compiler::cmpfun(make_adder(1 + 1, 10, 20))
fit <- lm(dist ~ speed, cars[1:5, ])
tree <- rpart::rpart(dist ~ speed, cars)
save(saved, adder, fit, tree, file = "written_by_r.RData")
