library(mlbench)
set.seed(1)
mlbench.friedman1(3, sd = 2)
mlbench.friedman1(2, sd = 0)$y
mlbench.friedman2(2)
mlbench.friedman3(2)
