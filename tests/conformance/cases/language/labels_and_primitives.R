# Labels taken from lists, dropping dim, clashing methods and primitives as text.
told <- function(code) tryCatch(suppressWarnings(code), error = conditionMessage)
x <- c(a=1); dim(x) <- NULL; x
x <- list(a=1); dim(x) <- NULL; x
x <- factor(c(a="u")); dim(x) <- NULL; x
x <- 1:3; names(x) <- list(1, "x", 1:3); x
x <- 1:2; names(x) <- list(1.5, NULL); x
m <- matrix(1:4,2); dimnames(m) <- list(list(1,1:2), NULL); m
m <- matrix(1:4,2); colnames(m) <- data.frame(a=1:2, b=c("u","v")); m
deparse(sum); deparse(list(c, `if`))
str(paste)
args(paste)
told(factor("a") == ordered("a"))
told(factor("a") < ordered("a"))
told(data.frame(a=1) + as.difftime(1, units="days"))
.Primitive("sum")(1:3)
deparse(quote(a::b(c)(d))); deparse(quote(f(c)(d))); deparse(quote(a$b(c)(d))); deparse(quote(a::b(d))); deparse(quote(a[[1]](c)(d))); deparse(quote(a::b(c)[1])); deparse(quote((a)(c)(d)));deparse(quote(f(a)(c)(d)))
