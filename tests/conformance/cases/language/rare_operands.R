# Operands and arguments that are empty, of one cell, raw or complex.
check <- function(text) {
  cat("> ", text, "\n", sep = "")
  say <- function(w) {
    cat("warning:", conditionMessage(w), "\n")
    tryInvokeRestart("muffleWarning")
  }
  tryCatch(withCallingHandlers(for (e in parse(text = text)) {
    result <- withVisible(eval(e, globalenv()))
    if (result$visible) print(result$value)
  }, warning = say), error = function(e) cat("error:", conditionMessage(e), "\n"))
}
check(r"--(matrix(1) + 1:4; 1:2 * array(2,1); matrix(1)+numeric(0); matrix(1) > 1:2)--")
check(r"--(x <- NULL; length(x) <- 2; x)--")
check(r"--(as.Date("2020-01-01") - factor(1))--")
check(r"--(t2 <- table(mtcars$cyl, mtcars$am); class(t2[0,]/1); class(t2[0,]+t2[0,]); class(1/t2[0,]); attributes(structure(numeric(0),a=1)+1); attributes(1+structure(numeric(0),a=1)); attributes(structure(numeric(0),a=1,dim=0L)+1);attributes(structure(integer(0),a=1)+1L); attributes(structure(integer(0),a=1)/1))--")
check(r"--(z <- 1i; z[1] <- NA; Im(z); z[1] <- NA_real_; Im(z); z[[1]] <- NA; Im(z))--")
check(r"--(x <- as.raw(1:2); x[2] <- NA)--")
check(r"--(x <- as.raw(1:2); x[2] <- 1)--")
check(r"--(x <- 1:2; x[[2]] <- as.raw(1))--")
check(r"--(as.character(as.complex(NaN)); as.character(complex(real=1,imaginary=NaN)); as.character(NA_complex_))--")
check(r"--(plot(1:2, 1:2, main = "a", ); title("a", ); plot(1:2, 1:2, , col = 2); plot(1:2, main = , xlab = "a"))--")
check(r"--(fisher.test(matrix(c(1,2,3,4),2), hybrid=F)$p.value)--")
check(r"--(x <- factor(1); names(x) <- "a"; names(attributes(x)); y <- structure(1, b=2); names(y) <- "k"; names(attributes(y)))--")
check(r"--(names(attributes(iris)); names(attributes(data.frame(a=1))); names(attributes(iris[1:2,])); names(attributes(mtcars)); names(attributes(iris[,1:2])); d <- iris; d$z <- 1; names(attributes(d)))--")
check(r"--(names(attributes(lm(mpg~wt,mtcars))); names(attributes(t.test(1:3))); names(attributes(summary(1:3))); names(attributes(table(1))))--")
check(r"--(names(attributes(factor(c(a=1)))); names(attributes(factor(c(a=1))[1])); names(attributes(as.Date(c(a="2020-01-01")))); names(attributes(read.csv(text="a\n1"))))--")
check(r"--(names(attributes(merge(cars,cars))); names(attributes(rbind(cars,cars))); names(attributes(cbind(cars,1))); names(attributes(na.omit(airquality))); names(attributes(subset(cars,speed>5))))--")
check(r"--(x <- matrix(1:2); attr(x,"a") <- 1; names(x) <- c("u","v"); names(attributes(x)); names(attributes(pairlist(a=1))))--")
check(r"--(call("f", quote(...)))--")
check(r"--(dput(structure(1, b=2, names="k")); dput(structure(list(1), class="z", names="k")))--")
check(r"--(t2 <- table(mtcars$cyl, mtcars$am); class(t2[0,]/t2[0,]); class(t2[0,]*t2[0,]); attributes(structure(numeric(0),a=1)+numeric(0)); attributes(structure(numeric(0),a=1)+structure(numeric(0),a=1)))--")
check(r"--(f <- function(...) list(quote(...), expression(a, ...)); f(1))--")
