# The call stack, handlers and restarts, as package-style code uses them.
inner <- function(...) list(sys.call(), sys.call(-1), match.call(), sys.nframe(), nargs(), ...names())
outer <- function(a, ...) inner(a, ...)
outer(1, b = x <- 2, 3)[4:6]; outer(1, b = 1 + 1, 3)[1:3]
f <- function(x, ...) match.call(expand.dots = FALSE); f(1, y = 2, 3)$...
g <- function(n = 2) h(n); h <- function(m) missing(m); g(); g(1)
setter <- function(name) assign(name, 5, envir = parent.frame()); (function() { setter("q"); q })()
tryCatch(tryCatch(warning("w"), error = function(e) "no"), warning = function(w) class(w))
tryCatch(warning("w"), warning = function(w) stop("from handler"), error = conditionMessage)
withRestarts(invokeRestart("skip", 3), skip = function(n) n * 2)
r <- withCallingHandlers(tryCatch({ message("a"); stop("b") }, error = conditionMessage),
  message = function(m) { cat("got", conditionMessage(m)); invokeRestart("muffleMessage") })
r
e <- errorCondition("custom", data = 1, class = "my_error"); class(e); tryCatch(stop(e), my_error = function(e) e$data)
early <- function() { on.exit(cat("one\n")); on.exit(cat("two\n"), add = TRUE); for (i in 1:3) if (i == 2) return(i); 0 }
early()
leave <- function() { tryCatch(return("left"), finally = cat("cleanup\n")); "stayed" }; leave()
cat(try(log("a"), silent = TRUE)); cat(try(stop("plain", call. = FALSE), silent = TRUE))
print(tryCatch(as.integer("x"), warning = conditionMessage)); print(tryCatch(1:3 + 1:2, warning = identity))
print(tryCatch((function(x) x)(), error = identity)); print(tryCatch(sqrt(-1), warning = identity))
bquote(f(.(1 + 2), ..(list(1, b = 2))), splice = TRUE)
substitute(a + b, list(a = 1, b = quote(z)))
eval(quote(a * 2), list(a = 4)); local({ a <- 1; eval(quote(a), parent.env(new.env())) })
deep <- function(n) if (n == 0) 0 else 1 + deep(n - 1); deep(1500)
speak <- function(x, ...) UseMethod("speak"); speak.default <- function(x, loud = FALSE, ...) loud
speak.a <- function(x, ...) NextMethod(loud = TRUE); speak(structure(1, class = "a"))
Ops.money <- function(e1, e2) structure(get(.Generic)(unclass(e1), unclass(e2)), class = "money")
unclass(structure(2, class = "money") * 3)
`[.tagged` <- function(x, i) structure(NextMethod(), class = "tagged"); class(structure(1:3, class = "tagged")[2])
length.bag <- function(x) 99L; length(structure(list(), class = "bag"))
old <- options(digits = 3); pi; options(old); getOption("digits"); getOption("absent", "default")
sd <- 2; sapply(list(1:3), sd)
tryCatch(stop("a"), error = identity); tryCatch(absent, error = identity); try(stop("b"), outFile = stdout())
tryCatch(list(1)[[3]], subscriptOutOfBoundsError = function(e) "by class")
