# Table subsets and number types: type, values and attributes of each result.
describe <- function(x) {
  if (!is.atomic(x) && !is.list(x)) return(paste(deparse(x), collapse = ""))
  stored <- attributes(x)
  attributes(x) <- NULL
  cells <- if (is.list(x)) lapply(x, describe) else if (is.double(x)) sprintf("%.13g", x + 0) else x
  text <- paste0(typeof(x), "(", paste(cells, collapse = ","), ")")
  for (name in sort(names(stored))) text <- paste0(text, " {", name, "=", describe(stored[[name]]), "}")
  text
}
check <- function(value) {
  warned <- function(w) { cat("warning:", conditionMessage(w), "\n"); invokeRestart("muffleWarning") }
  failed <- function(e) paste("error:", conditionMessage(e))
  writeLines(withCallingHandlers(tryCatch(describe(value), error = failed), warning = warned))
}
xn <- c(b=2,a=1,c=2,d=7.5)
tb <- table(g=c("a","b","a"))
t2 <- table(cyl=mtcars$cyl, am=mtcars$am)

check(diag(c(a=1,b=2)))
check(diag(xn,4))
check(diag(xn, names=TRUE))
check(round(5L,1))
check(round(15L,-1))
check(signif(15L,1))
check(sign(-2L))
check(floor(2L))
check(-TRUE)
check(t2[1:2,])
check(t2[1,])
check(tb[1])
check(tb[0])
check(xtabs(~cyl+am,mtcars)[1:2,])
check(xtabs(~cyl,mtcars)[1:2])
check(t2[t2>3])
check(tb["a",drop=FALSE])
check(t2[,1,drop=FALSE])
check(sort(table(1)))
