# A grade book kept in a plain data frame.
g <- data.frame(name = character(), mark = numeric(), stringsAsFactors = F)
for (i in 1:3) g[nrow(g) + 1, ] <- c(letters[i], 50 + 10 * i)
str(g)
g$mark <- as.numeric(g$mark)
g <- rbind(g, c("d", 45), data.frame(mark = 91, name = "e"))
g[order(-as.numeric(g$mark)), ]
res <- NULL
for (k in 1:2) res <- rbind(res, data.frame(k = k, t(c(rmse = k / 3, mae = k / 7))))
res
e <- data.frame()
e <- rbind(e, c(1, 2))
e <- rbind(e, list(3, 4))
e
m <- data.frame(matrix(ncol = 2, nrow = 0))
colnames(m) <- c("a", "b")
m[1, ] <- list(1, "x")
m["total", "a"] <- sum(m$a)
m
s <- data.frame(row.names = c("p", "q"), t1 = c(5, 9), t2 = c(7, NA))
s$avg <- rowMeans(s, na.rm = TRUE)
rbind(s, mean = colMeans(s, na.rm = TRUE))
s[s > 6] <- 6
s[] <- lapply(s, format, nsmall = 1)
s
within(g, { pass <- mark >= 50; rm(mark) })
cbind(g, do.call(rbind, strsplit(paste(g$name, 1:5), " ")))
as.data.frame(do.call(rbind, list(list(a = 1, b = "x"), list(a = 2, b = "y"))))
do.call(rbind.data.frame, list(list(a = 1, b = "x"), list(a = 2, b = "y")))
str(do.call(rbind.data.frame, c(list(list(a = 1, b = "x"), list(a = 2, b = "y")), stringsAsFactors = TRUE)))
as.data.frame(list(a = 1:2, `b c` = 3:4), check.names = FALSE)
as.data.frame(t(sapply(1:2, function(i) c(i = i, sq = i^2))), make.names = FALSE)
data.frame(g, row.names = 1)
g[g$name == "zz", "mark"]
g[, sapply(g, is.character)][1:2, ]
rev(g)[1, ]
