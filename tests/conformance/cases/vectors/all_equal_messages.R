# All equal messages: type, values and attributes of each result.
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
lg <- c(TRUE,NA,FALSE,TRUE)
f <- factor(c("u","v",NA,"u"), levels=c("v","u","w"))
o <- factor(c("lo","hi","lo"), levels=c("lo","hi"), ordered=TRUE)
m <- matrix(c(4,1,2,3,1,2), 2, dimnames=list(r=c("a","b"), c=c("x","y","z")))
l <- list(a=1, b="x", c=1:3)
d <- data.frame(x=c(1,2,2), y=c(4L,NA,6L))

check(all.equal(1,1.1))
check(all.equal(1L,1))
check(all.equal(xn,xn+1e-7,tol=1e-9))
check(all.equal(0,1e-7))
check(all.equal(xn,unname(xn),check.names=FALSE))
check(all.equal(m,m*2,check.attributes=FALSE))
check(all.equal(l,list(a=2,b="y",c=1:3)))
check(all.equal(d,d[1:2,]))
check(all.equal(f,rev(f)))
check(all.equal(lg,!lg))
check(all.equal(y~x,y~z))
check(all.equal(1,2,scale=2))
check(all.equal(NULL,NULL))
check(all.equal(m,t(m)))
check(all.equal(c(1,Inf),c(1.1,Inf)))
check(all.equal(c(1,2),c(1,3),countEQ=TRUE))
check(all.equal(quote(a),quote(b)))
check(all.equal(1,1+1.495e-8))
check(all.equal(list(1),list(1,2)))
check(all.equal(m,unname(m)))
check(all.equal(f,factor(c("u","v","u","v"),levels(f))))
check(all.equal(f,factor(c("v","v",NA,"v"),levels(f))))
check(all.equal(o,factor(1:3)))
check(all.equal(c("a","b"),"a"))
check(all.equal(c(TRUE,TRUE),TRUE))
check(all.equal(list(a=1,b=2),list(a=1)))
check(all.equal(list(a=1,b=2),list(b=2,a=1)))
check(all.equal(list(1),NULL))
check(all.equal(list(a=1),list(1,2)))
