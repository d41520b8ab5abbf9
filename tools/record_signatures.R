# Records the arguments of R's own version of each registered function.
#   python tools/list_functions.py --names | Rscript tools/record_signatures.R > rformula/runtime/r_signatures.tsv
# A row is the function, then its formals; a default follows "=" if it is a plain constant or a list of choices.
find <- function(package, name) {
  space <- asNamespace(package)
  found <- tryCatch(getExportedValue(package, name), error = function(e) get0(name, space))
  if (is.function(found)) found
}

is_choices <- function(x) {
  is.call(x) && identical(x[[1]], quote(c)) && all(vapply(as.list(x)[-1], is.character, NA))
}

described <- function(formals) {
  is_plain <- vapply(formals, function(x) is.null(x) || (is.atomic(x) && length(x) == 1) || is_choices(x), NA)
  defaults <- vapply(formals[is_plain], deparse1, "", control = NULL)
  replace(names(formals), is_plain, paste0(names(formals)[is_plain], "=", defaults))
}

cat("#", R.version.string, "\n")
for (line in readLines("stdin")) {
  parts <- strsplit(line, "\t")[[1]]
  if (!suppressWarnings(suppressMessages(requireNamespace(parts[1], quietly = TRUE)))) next
  # The Python function of a generic is its default method.
  method <- if (parts[3] == "dispatches") find(parts[1], paste0(parts[2], ".default"))
  fun <- method %||% find(parts[1], parts[2])
  formals <- if (!is.null(fun) && !is.null(args(fun))) formals(args(fun))
  if (length(formals)) {
    cat(paste0(parts[1], "::", parts[2]), described(as.list(formals)), sep = "\t")
    cat("\n")
  }
}
