# Assigning an empty list to whole columns removes them, as NULL does.
d <- data.frame(a = 1:3, b = 4:6)
x <- d; x[1] <- list(); x
x <- d; x[, 1:2] <- list(); x
x <- d; x[, "z"] <- list(); x
x <- d; x[] <- list(); x
x <- d; x[1] <- d[0]; x
x <- d; none <- c(FALSE, FALSE); x[none] <- lapply(x[none], factor); x
x <- d; x[, character()] <- list(); x
x <- d[0]; x[] <- lapply(x, factor); x
x <- tibble::as_tibble(d); x[none] <- lapply(x[none], factor); x
