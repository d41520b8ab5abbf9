# Indexing and assigning with missing, repeated and absent rows and columns.
d <- data.frame(a = 1:4, b = c(2.5, NA, 7, 4), s = c("x", "y", NA, "x"), f = factor(c("u",
    "v", "u", NA)), l = c(TRUE, NA, FALSE, TRUE))
m <- mtcars[1:3, 1:3]
dput(d[2:3, ])
dput(d[1:2])
dput(d[, 1:2])
dput(d[1:3, 1:2])
dput(d[0, ])
dput(d[, 0])
dput(d[])
dput(d[NA, 1:2])
d[c(1, 1, NA, 9), ]
m[c("Maz", "Dat", "zz"), ]
m["Dat", 1]
d[1, "zz"]
d[1, 9]
d[["zz"]]
d[[2, 1]]
m[["Datsun 710", "mpg"]]
d[1, , drop = TRUE]
d[-(1:4), ]
d[TRUE, ]
d[, c(TRUE, FALSE)]
d[NULL, ]
d[NULL]
d[cbind(1:2, 2:1)]
m[m > 100]
d[d$f, 1]
d[, factor("b")]
d[1.9, 2.9]
d[matrix(c(TRUE, FALSE, TRUE, TRUE)), ]
x <- d
x$n <- c(a = 1, b = 2)
x[["m"]] <- matrix(1:8, 4)
dput(x)
x[2:3, ]
x[2, "m"]
as.matrix(x[c(1, 7)])
is.na(x)
x[2, ] <- x[1, ]
x
x <- d
x[[6]] <- 1
x[7] <- 2
x[, 8:9] <- 0
x[c("p", "q")] <- list(1, "a")
x
x <- d
x <- d
x <- d
x <- d
x
x <- d
x[x$a > 9, 1] <- 0
x[x$a > 9, ] <- NA
x[x$a > 9, "new"] <- 1
x
x <- d[0, ]
x[x$a > 9, 1] <- 0
x
x <- d[0, ]
x <- d[0, ]
x[, "z"] <- character()
x$y <- numeric()
str(x)
x <- data.frame()
x <- data.frame()
x[1, "a"] <- 1
x[2, "b"] <- "k"
dput(x)
x <- data.frame()
x[1, 1] <- 1
x[1, 2:3] <- c(4, 5)
dput(x)
x <- data.frame()
x[1:2, "a"] <- 1:2
x
x <- data.frame()
x["r", c("a", "b")] <- list(1, 2)
x
x <- data.frame()
x
x <- d
x[2, "f"] <- "zz"
x[1, ] <- list(9, 9, "q", "v", NA)
x[3, ] <- 0
x
x <- d
x[1:2, 1:2] <- 1:4
x[3:4, 1:2] <- matrix(5:8, 2)
x
x <- d
x <- d
x <- d
x[, 1:2] <- data.frame(p = 1:2, q = 3:4)
x
x <- d
x[1, ] <- d[2:3, ]
x
x <- d
x[1, 1:2] <- list(1, 2, 3)
x
x[6, ] <- x[1, ]
x
dput(attributes(x))
.row_names_info(x)
x <- m
x["new", ] <- 1:3
x[6, 1] <- 0
x
x <- d[c(4, 5, 2), ]
x[4, ] <- d[1, ]
x
x <- d[3:4, ]
x[3, ] <- d[1, ]
x
x <- d
x[is.na(x)] <- 0
x
x <- m
x[x > 100] <- c(1, 2, 3)
x
x[cbind(1:2, 2:3)] <- c(-1, -2)
x
x <- d
x[, 2] <- NULL
x[[1]] <- NULL
x["s"] <- list(NULL)
x$zz <- NULL
x
x <- d
x <- d
x$l <- list(1, 2:3, "a", NULL)
x
x[[1, "l"]] <- 5:6
x$l
x[2, "l"] <- list(list(9))
x$l
x <- d
x[, "a"] <- factor(c("k", "l"))
x[, 1:2] <- factor(c("k", "l"))
str(x)
x <- d
x[1:2, "s"] <- factor(c("k", "l"))
x[1, "new"] <- factor("z")
str(x)
x <- m
x[] <- 0
x
x[, ] <- 1:9
x
x[] <- scale(m)
x
x[1] <- scale(m[1])
str(x)
x[, 2] <- scale(m[, 1])
str(x)
x <- d
x$t <- table(c(1, 2, 3, 4))
x$u <- tapply(1:4, letters[1:4], sum)
dput(x[6:7])
x <- d
x$z <- data.frame(k = 4:1)
x
x[1:2, ]
x <- d
rownames(x) <- 4:1
dput(attr(x, "row.names"))
rownames(x) <- c(1, 2, 3, 4)
dput(attr(x, "row.names"))
rownames(x) <- 1:4
.row_names_info(x)
x <- d
x <- d
dimnames(x) <- list(letters[1:4], LETTERS[1:5])
x
colnames(x)[2] <- "k"
