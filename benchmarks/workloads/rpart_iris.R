# 200 classification trees on iris
library(rpart)
# timed
for (i in 1:200) fit <- rpart(Species ~ ., iris)
fit$cptable[nrow(fit$cptable), ]
