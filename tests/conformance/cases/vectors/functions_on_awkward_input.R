# Common functions on awkward input. `except` lists the inputs on which rformula is known to differ.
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
inputs <- list(
  null = NULL,
  empty = numeric(0),
  no_text = character(0),
  integers = c(3L,1L,NA,3L,2L),
  doubles = c(2.5,NA,-1,NaN,2.5,Inf),
  named = c(b=2,a=1,c=2,d=7.5),
  text = c("b","A",NA,"a","b"),
  flags = c(TRUE,NA,FALSE,TRUE),
  factor = factor(c("u","v",NA,"u"), levels=c("v","u","w")),
  ordered = factor(c("lo","hi","lo"), levels=c("lo","hi"), ordered=TRUE),
  matrix = matrix(c(4,1,2,3,1,2), 2, dimnames=list(r=c("a","b"), c=c("x","y","z"))),
  integer_matrix = matrix(c(1L,NA,3L,4L),2),
  list = list(a=1, b="x", c=1:3),
  frame = data.frame(x=c(1,2,2), y=c(4L,NA,6L)),
  table = table(g=c("a","b","a")),
  five = 5
)
xn <- inputs$named
each <- function(code, except = NULL) {
  cat("#", deparse(substitute(code)), "\n")
  for (x in inputs[setdiff(names(inputs), except)]) check(eval(substitute(code)))
}

each(rev(x))
each(sort(x))
each(order(x), except = c("list"))
each(rank(x), except = c("list", "frame"))
each(unique(x))
each(duplicated(x))
each(sum(x))
each(mean(x))
each(max(x))
each(range(x, na.rm=TRUE))
each(prod(x))
each(any(x))
each(median(x))
each(var(x), except = c("list"))
each(sd(x,TRUE), except = c("list"))
each(quantile(x, na.rm=TRUE), except = c("table"))
each(cumsum(x))
each(cummax(x))
each(diff(x), except = c("factor", "ordered"))
each(which.max(x))
each(is.na(x))
each(as.character(x))
each(as.numeric(x))
each(as.logical(x))
each(as.vector(x))
each(as.list(x))
each(rep(x,2))
each(head(x,2))
each(tail(x,1))
each(factor(x), except = c("list"))
each(table(x))
each(t(x))
each(as.matrix(x))
each(cbind(x,1))
each(rbind(a=x))
each(round(x))
each(abs(x))
each(sqrt(x))
each(sapply(x, identity), except = c("text"))
each(lengths(x))
each(seq(x))
each(match(x,x))
each(split(x,1:2))
each(pmax(x,2), except = c("factor", "list"))
each(ifelse(x,1,0))
each(is.finite(x))
each(NCOL(x))
each(matrix(x))
each(fivenum(x), except = c("no_text", "factor", "ordered", "table"))
each(mad(x,na.rm=TRUE), except = c("text"))
each(union(x,x))
each(setdiff(x,2))
each(append(x,1,1))
each(xtfrm(x), except = c("list"))
each(rle(x), except = c("list", "frame"))
each(all.equal(x,xn))
each(all.equal(xn,x))
each(outer(x,1:2), except = c("null"))
each(diag(x))
each(cut(x,2), except = c("empty", "doubles"))
each(as.table(x))
each(prop.table(x))
each(mode(x))
each(is.vector(x))
each(anyNA(x))
each(is.nan(x))
each(is.numeric(x))
each(is.atomic(x))
