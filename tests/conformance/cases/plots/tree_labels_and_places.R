# The labels of rpart.plot for each kind of extra, and where plot puts the nodes.
library(rpart)
library(rpart.plot)
two <- rpart(Kyphosis ~ ., kyphosis)
three <- rpart(Species ~ ., iris)
price <- rpart(Price ~ Type + HP + Weight, car90)
for (extra in c(0:11, 101, 104)) print(prp(two, extra = extra, type = 2)$labs[c(1, 3)])
for (extra in c(1:5, 8, 9)) print(prp(three, extra = extra, type = 1)$labs[c(1, 4)])
rpart.plot(three)$labs
rpart.plot(price)$labs
rpart.plot(price, digits = -3, type = 4)$labs
prp(price, extra = 101, digits = 4)$labs
print(plot(two))
par("usr")
print(plot(price, uniform = TRUE, margin = 0.1))
print(plot(three))
tryCatch(plot(prune(two, 1)), error = conditionMessage)
