library(rpart)
data <- mtcars
set.seed(1234)
printcp(rpart(mpg ~ ., data = data, minsplit = 6))
