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
