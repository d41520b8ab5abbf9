# Matrices, arithmetic, subsets, scaling and grids on frames with gaps.
d <- data.frame(a = 1:4, b = c(2.5, NA, 7, 4), s = c("x", "y", NA, "x"), f = factor(c("u",
    "v", "u", NA)), l = c(TRUE, NA, FALSE, TRUE))
m <- mtcars[1:3, 1:3]
as.matrix(d)
as.matrix(d[c(1, 5)])
as.matrix(d[5])
as.matrix(d[0, ])
as.matrix(d[, 0])
as.matrix(d[2:3, 1:2])
data.matrix(d)
data.matrix(m[0, ])
t(d[1:2])
dput(as.matrix(d[1:2]))
dput(data.matrix(d[c(1, 3)]))
dput(is.na(d[0, ]))
m + 1
1/m
-m
m * c(1, 2, 3)
m * 1:2
m - list(1, 2, 3)
m == 6
!(m > 6)
m/m
m + as.matrix(m)
d == "x"
d[1:2] * 2
dput(d[1:2] + 1)
dput(head(d[1:2], 2) > 1)
!d[5]
m & m
m%%2
sqrt(m)
cumsum(m)
round(m, -1)
signif(m, digits = 1)
abs(d[1:2])
max(m)
range(m)
sum(d[1:2], na.rm = TRUE)
any(d[5])
log(m, 2)
mean(m)
rev(m)
lengths(m)
nchar(m)
unique(d[c(3, 4)])
duplicated(d[3])
duplicated(d[3], fromLast = TRUE)
anyDuplicated(d[3])
unique(d[0, ])
unique(d[3], fromLast = TRUE)
duplicated(data.frame(x = c(0.1 + 0.2, 0.3),
    y = 1))
subset(d, b > 3)
subset(d, select = -1)
subset(d, a > 1, s, drop = TRUE)
subset(d, select = c("a", "b"))
subset(d$b, d$b > 3)
subset(as.matrix(m), c(TRUE, FALSE, NA), mpg:cyl)
subset(d, a > 9)
subset(d, TRUE)
subset(list(1, 2), c(TRUE, FALSE))
with(d, a + b)
with(list(q = 1), q)
within(d, {
    z <- a
    y <- 1
    rm(s, f)
    a <- NULL
})
within(list(a = 1), b <- 2)
transform(d, a = -a, z = a, s = NULL)
transform(m, `a b` = 1)
transform(d, 1:4)
transform(as.matrix(m), k = 1)
transform(1:2, k = 1)
within(m, {
    k1 <- 1
    k2 <- 2
    k1 <- 3
    zz <- 4
    aa <- 5
})
split(d, d$s)
split(m, ~cyl)
split(d[1:2], list(d$s, d$f), drop = TRUE)
unsplit(split(m, m$cyl), m$cyl)
split(m, 1:3)[[2]]
split(d[1], d[3])
na.omit(d)
dput(na.omit(d[1:2]))
na.omit(as.matrix(d[1:2]))
na.exclude(c(a = 1, b = NA))
na.omit(d$f)
na.omit(1:2)
dput(na.omit(d[1]))
complete.cases(d$a, d$b)
complete.cases(as.matrix(d))
na.omit(list(1, NA))
na.omit(NULL)
complete.cases(d[0, ])
na.action(na.omit(d))
scale(d[1:2])
scale(1:3, 1, 2)
scale(m, FALSE, FALSE)
scale(m, center = m[1, ], scale = FALSE)
scale(c(1, 1))
scale(m, scale = apply(m, 2, max))
scale(c(TRUE, FALSE))
scale(5)
print(scale(mtcars)[1:3, ], digits = 17)
dput(expand.grid(a = 1:2, b = c("x", "y")))
expand.grid()
expand.grid(a = 1:2, b = NULL)
expand.grid(a = integer(), b = 1)
expand.grid(a = list(1, "a"), b = 1:2)
expand.grid(f = d$f, .k = c(a = 1.5))
str(expand.grid(x = c(0.1, 10), KEEP.OUT.ATTRS = FALSE))
str(expand.grid(x = c(0.1, 10), y = TRUE))
expand.grid(list(a = 1:2))
stack(d)
stack(list(a = 1:2, b = 3))
stack(m, select = -mpg)
unstack(PlantGrowth)[1:2, ]
unstack(d, a ~ s)
stack(c(a = 1, b = 2))
by(d$a, d$s, sum)
by(m, m$cyl, function(x) x)
by(warpbreaks[1], warpbreaks[-1], colMeans)
by(d, list(d$s, d$f), nrow)
by(cars, cars$speed > 15, summary)
x <- by(m, m$cyl, nrow)
names(x)
x[["4"]]
c(x)
do.call(rbind, by(m, m$cyl, colMeans))
sapply(by(m, m$cyl, colMeans), max)
by(m$mpg, m$cyl, range)
