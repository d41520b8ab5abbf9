# Lags, joins, windows, replacement and arithmetic of one and of several series.
x <- ts(1:10, start = c(2000, 2), frequency = 4)
lag(x, -1)
cbind(x, l = lag(x, -1))
ts.intersect(x, lag(x, 2))
x - lag(x)
x > 3
!x
-x
x * 1:2
2^x
cumsum(x)
sqrt(x)
rev(x)
x[x > 3]
range(x)
time(x)
cycle(x)
start(x)
end(x)
deltat(x)
start(1:3)
time(1:3)
lag(1:3)
as.ts(1:3)
is.ts(x)
diffinv(x)
diffinv(1:5, 2, 2)
tsp(x)
summary(x)
t(x)
class(x)
unclass(x)
window(x, 2001)
window(x, c(2000, 3), deltat = 1)
window(x, 1999.5, 2000.5, extend = TRUE)
window(x, 2000.3, 2001.1)
window(x, end = 2030)
window(x, 2001, c(2001, 2)) <- c(0, NA)
x
window(x, c(2003, 1), c(2003, 1)) <- 9L
x
x[2] <- 5.5
x
m <- ts(matrix(1:8, 4), start = 1990)
m
class(m)
m[, 1]
m[1:2, ]
m[, 2, drop = FALSE]
m * m
m + m[, 1]
cbind(m, z = 1)
diff(m)
as.data.frame(m)
aggregate(m, 0.5, mean)
str(m)
window(m, 1991)
summary(m)
colMeans(m)
ts(1:3, end = 2000)
ts(1:3, start = 1, end = 5)
ts(data.frame(a = 1:2, b = 3:4))
ts(letters[1:3])
ts(1:4, deltat = 1/12)
ts(1:3, start = 2000.3, frequency = 365.25)
ts(c(a = 1, b = 2))
ts()
start(EuStockMarkets)
ts.union(a = ts(1:2), b = ts(1:2, start = 2), dframe = TRUE)
ts(1:2) + ts(1:2, start = 5)
