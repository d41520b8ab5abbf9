# Split and tapply options: type, values and attributes of each result.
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
e0 <- numeric(0)
xn <- c(b=2,a=1,c=2,d=7.5)
ch <- c("b","A",NA,"a","b")
f <- factor(c("u","v",NA,"u"), levels=c("v","u","w"))
mi <- matrix(c(1L,NA,3L,4L),2)
d <- data.frame(x=c(1,2,2), y=c(4L,NA,6L))

check(split(xn,list(1:2,c("a","a","b","b"))))
check(split(1:4,f,drop=TRUE))
check(unsplit(split(xn,1:2),c(1,2,1,2)))
check(unsplit(split(d,d$x),d$x))
check({x<-1:4; split(x,1:2)<-list(0,9); x})
check(tapply(1:4,f,sum))
check(tapply(1:4,f,range))
check(tapply(1:4,list(a=f,b=c(1,1,2,2)),mean,default=0))
check(tapply(1:4,f))
check(tapply(f,c(1,1,2,2),function(x) x[1]))
check(tapply(ch,c(1,1,2,2,2),paste,collapse=""))
check(tapply(1:4,f,sum,simplify=FALSE))
check(tapply(e0,e0,sum))
check(tapply(1:3,1:2,sum))
check(tapply(d,d$x,nrow))
check(ave(1:4,f))
check(ave(xn,c(1,1,2,2),FUN=cumsum))
check(ave(1:3))
check(ave(ch,ch,FUN=length))
check(rowsum(xn,c(2,1,2,1)))
check(rowsum(d,c("b","a","b"),na.rm=TRUE))
check(rowsum(mi,c(1,1)))
