# The R side of compare_calls.py. Both R and rformula read this file.

.show_call <- function(text) {
  cat("\n@@ ", text, "\n", sep = "")
  warned <- NULL
  keep <- function(w) {
    warned <<- c(warned, conditionMessage(w))
    tryInvokeRestart("muffleWarning")
  }
  before <- options()[c("digits", "scipen", "width", "contrasts", "na.action", "warn", "OutDec")]
  set.seed(1)
  tryCatch(withCallingHandlers({
    result <- withVisible(eval(str2lang(text), new.env(parent = globalenv())))
    value <- result$value
    is_data <- is.atomic(value) || is.data.frame(value)
    if (result$visible || is_data) print(value)
    if (is_data) cat(typeof(value), class(value), sort(names(attributes(value))), "\n")
    if (is.data.frame(value)) cat(unlist(lapply(unclass(value), function(x) c(typeof(x), oldClass(x)))), "\n")
    if (length(warned)) cat("\n@warning ", sort(unique(warned)), "\n")
  }, warning = keep), error = function(e) cat("\n@error ", conditionMessage(e), "\n"))
  options(before)
  flush(stdout())
  invisible()
}

# In a child process, so that the script's state is left alone.
.show_calls <- function(texts) {
  job <- parallel::mcparallel(for (text in texts) .show_call(text), mc.set.seed = FALSE)
  if (is.null(parallel::mccollect(job, wait = FALSE, timeout = 60))) tools::pskill(job$pid, 9)
  cat("\n@@ \n")
}

# Other values to try for an argument, judged by its default.
.alternatives <- function(default) {
  if (is.call(default) && identical(default[[1]], quote(c)) && all(sapply(default[-1], is.character))) {
    as.list(default[-1])
  } else if (isTRUE(default) || isFALSE(default)) {
    list(!default)
  } else if (is.numeric(default) && is.finite(default)) {
    if (default %% 1 == 0) list(default + 2, default - 1) else list(default / 2)
  }
}

.list_alternatives <- function(packages, names) {
  for (i in seq_along(names)) {
    if (!suppressMessages(requireNamespace(packages[i], quietly = TRUE))) next
    space <- asNamespace(packages[i])
    fun <- get0(paste0(names[i], ".default"), space) %||% get0(names[i], space)
    formals <- if (is.function(fun) && !is.null(args(fun))) as.list(formals(args(fun)))
    for (name in setdiff(names(formals), "...")) {
      default <- if (nzchar(deparse1(formals[[name]]))) formals[[name]]
      cat(packages[i], names[i], name, sapply(.alternatives(default), deparse), sep = "\t")
      cat("\n")
    }
  }
}
