# Last bit of sums and maths: type, values and attributes of each result.
describe <- function(x) {
  if (!is.atomic(x) && !is.list(x)) return(paste(deparse(x), collapse = ""))
  stored <- attributes(x)
  attributes(x) <- NULL
  cells <- if (is.list(x)) lapply(x, describe) else if (is.double(x)) sprintf("%.17g", x + 0) else x
  text <- paste0(typeof(x), "(", paste(cells, collapse = ","), ")")
  for (name in sort(names(stored))) text <- paste0(text, " {", name, "=", describe(stored[[name]]), "}")
  text
}
check <- function(value) {
  warned <- function(w) { cat("warning:", conditionMessage(w), "\n"); invokeRestart("muffleWarning") }
  failed <- function(e) paste("error:", conditionMessage(e))
  writeLines(withCallingHandlers(tryCatch(describe(value), error = failed), warning = warned))
}


set.seed(1); x <- rnorm(30000) * 10; u <- runif(30000)
check(c(sum(x), mean(x), var(x), sd(u), prod(u + .54), cumsum(x)[30000], median(x), mad(x)))
check(sapply(-1:14,function(k) sum((round(x,k)*2^52) %% 1024)))
check(sapply(1:16,function(k) sum((signif(x,k)*2^52) %% 1024)))
check(sum(round((1:20000)/2000,3)*2^52 %% 1024))
check(sum((round((1:20000)/2000,3)*2^55) %% 1024))
check(sapply(1:9,function(k) quantile(x[1:20],c(0,.05,.1,.125,.5,.77,1),type=k)))
check({X<-matrix(x,100); c(rowSums(X)[1:3],colMeans(X)[1:3],rowMeans(X)[1:3])})
check(sum(order(round(x))*u))
check(sum(order(round(x),-round(u,1),decreasing=TRUE)*u))
check(sum(rank(round(x,1))*u))
check(sum(match(round(x,1),round(x,1))*u))
check(sum(duplicated(cbind(round(x),round(u,2)))*u))
check(sum(order(as.integer(x*1e5))*u))
check(sum(order(as.character(round(x)))*u))
