# Element assignment never shows through another name, list, closure, promise or frame.
x <- c(1, 2, 3); x[1] <- 10; y <- x; x[2] <- 20; y[3] <- 30
x; y
l <- list(a = x); x[1] <- -1; l$a[2] <- -2
x; l$a
m <- l; l$a[3] <- 0; m$a
f <- function(v) { v[1] <- 99; v }; f(x); x
keep <- (function(v) { force(v); function() v })(x); x[1] <- 7; keep()
named <- setNames(x, c("a", "b", "c")); x[2] <- 8; named
shaped <- x; dim(shaped) <- c(3, 1); shaped[1, 1] <- 0; x
grown <- c(); for (i in 1:5) grown[i] <- i; half <- grown; grown[6] <- 6L; half[6] <- 0L
grown; half
for (v in grown) grown[6] <- grown[6] + v; grown
d <- data.frame(a = c(1, 2), b = c(3, 4)); d$a[1] <- 5; e <- d; column <- d$a; d$a[2] <- 6
d; e; column
tryCatch(d$a[3] <- 1, error = conditionMessage); d
nested <- list(list(1)); nested[[1]][[1]] <- 2; nested[[2]] <- nested; nested[[1]][[1]] <- 3
nested[[2]][[1]][[1]]
make <- function() c(NA, NA); a <- make(); a[1] <- TRUE; make()
x <- c(1, 2); x[1] <- 3; x + { x[1] <- 100; 0 }
x <- c(1, 2); x[1] <- 3; x[{ x[2] <- 50; 2 }]
counter <- function() { seen <- c(0, 0); function(i) { seen[i] <<- seen[i] + 1; seen } }
tick <- counter(); first <- tick(1); second <- tick(1); first; second
