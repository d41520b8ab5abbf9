rm(list = ls(all.names = TRUE)); graphics.off(); invisible(gc())
needed <- c("class", "e1071", "knitr", "foreach")
missing <- needed[!(needed %in% installed.packages()[, "Package"])]
if (length(missing)) install.packages(missing)
invisible(lapply(needed, library, character.only = TRUE))
if (!require("mlbench")) install.packages("mlbench", dependencies = TRUE)
opts_chunk$set(echo = FALSE); opts_chunk$get("echo")
packageVersion("stats") >= "4.0.0"; getRversion(); R.version$major
package_version(c("1.10.0", "1.9")) > "1.9.0"
data(Glass)
set.seed(9)
rows <- sort(sample(nrow(Glass), nrow(Glass) * .7))
x <- scale(Glass[, -10])
accuracy <- foreach(k = c(1, 3, 5), .combine = c) %do% {
  mean(knn(x[rows, ], x[-rows, ], Glass$Type[rows], k = k) == Glass$Type[-rows])
}
accuracy
foreach(a = 1:2, b = c("u", "v"), .combine = rbind) %do% c(a = a, n = nchar(b))
foreach(a = 1:2, .combine = rbind) %do% data.frame(a, twice = 2 * a)
foreach(a = 1:3, .combine = "+") %do% (a^2)
str(foreach(a = 1:2) %do% a)
unlist(parallel::mclapply(1:3, function(i) i^2, mc.cores = 1))
model <- svm(Type ~ ., data = Glass[rows, ], kernel = "linear", cost = 10)
kable(table(predict(model, Glass[-rows, ]), Glass$Type[-rows]), caption = "Confusion")
kable(head(Glass[, c(1:3, 10)], 3), digits = c(3, 1, 0), col.names = c("a", "b", "c", "type"))
kable(table(Glass$Type))
kable(coef(summary(lm(RI ~ Ca, Glass))))
kable(data.frame(a = c("x|y", NA), n = c(1234567.891, NA), l = c(TRUE, NA)), align = "c", format.args = list(big.mark = ","))
kable(sapply(Glass[1:2], skewness), format = "simple")
kable(summary(Glass[, c(1, 10)]))
kable(matrix(1:4, 2))
