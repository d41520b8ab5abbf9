# Exports the data sets that rformula ships, and writes their credits to docs/datasets.md.
# Run it from the repository's root: Rscript tools/export_datasets.R
# tools/dataset_sources.tsv lists the sets; rformula/runtime/datasets.py describes the format.

# R's own reader is not correctly rounded, so a short spelling is proved by one exact division.
json_doubles <- function(x) {
  text <- sprintf("%.17g", x)
  for (decimals in 15:0) {
    scaled <- round(x * 10^decimals)
    exact <- which(abs(scaled) < 2^53 & scaled / 10^decimals == x)
    text[exact] <- sprintf("%.*f", decimals, x[exact])
  }
  text[which(x == 0 & 1 / x < 0)] <- "-0.0"
  text[is.infinite(x)] <- ifelse(x[is.infinite(x)] > 0, "Infinity", "-Infinity")
  text[is.na(x)] <- ifelse(is.nan(x[is.na(x)]), "NaN", "null")
  text
}

json_strings <- function(x) {
  text <- gsub("([\"\\\\])", "\\\\\\1", enc2utf8(x))
  for (code in 1:31) text <- gsub(intToUtf8(code), sprintf("\\u%04x", code), text, fixed = TRUE)
  ifelse(is.na(x), "null", sprintf("\"%s\"", text))
}

json_array <- function(items) sprintf("[%s]", paste(items, collapse = ","))

json_object <- function(fields) {
  sprintf("{%s}", paste(json_strings(names(fields)), fields, sep = ":", collapse = ","))
}

json_value <- function(x) {
  fields <- c(type = json_strings(typeof(x)))
  if (is.null(x) || is.environment(x)) return(json_object(fields))
  stored <- attributes(x)
  if (!is.null(stored$row.names)) stored$row.names <- .row_names_info(x, 0L)
  if (is.call(x)) stored$names <- names(x)
  if (!is.symbol(x)) attributes(x) <- NULL
  fields["data"] <- json_array(switch(typeof(x),
    double = json_doubles(x),
    integer = , logical = ifelse(is.na(x), "null", as.integer(x)),
    character = , symbol = json_strings(as.character(x)),
    list = , language = vapply(as.list(x), json_value, ""),
    stop("cannot export type ", typeof(x))
  ))
  if (length(stored)) fields["attributes"] <- json_object(vapply(stored, json_value, ""))
  json_object(fields)
}

write_text <- function(text, connection) {
  on.exit(close(connection))
  writeLines(text, connection, useBytes = TRUE)
}

load_set <- function(name, package) {
  objects <- new.env()
  data(list = name, package = package, envir = objects)
  mget(sort(ls(objects), method = "radix"), objects)
}

export_package <- function(package, sets) {
  folder <- file.path("rformula", "packages", package, "data")
  unlink(folder, recursive = TRUE)
  loaded <- sapply(sets, load_set, package, simplify = FALSE)
  objects <- do.call(c, unname(loaded))
  # CO2 and co2 cannot share a folder on a file system that ignores case.
  folders <- ifelse(duplicated(tolower(names(objects))), file.path(folder, "other_case"), folder)
  for (place in seq_along(objects)) {
    dir.create(folders[place], showWarnings = FALSE, recursive = TRUE)
    path <- file.path(folders[place], paste0(names(objects)[place], ".json.gz"))
    write_text(json_value(objects[[place]]), gzfile(path, "wb", compression = 9))
  }
  members <- lapply(loaded, names)
  bundles <- members[!mapply(identical, members, sets)]
  lazy <- file.exists(system.file("data", "Rdata.rdb", package = package))
  index <- c(
    lazy = tolower(lazy),
    bundles = json_object(vapply(bundles, function(x) json_array(json_strings(x)), ""))
  )
  write_text(json_object(index), file(file.path(folder, "index.json"), "wb"))
  members
}

credits <- function(package, rows, members) {
  about <- packageDescription(package)
  licence <- if (package == "datasets") "GPL-2 or GPL-3" else sub(" | ", " or ", about$License, fixed = TRUE)
  objects <- vapply(members, function(x) paste0("`", x, "`", collapse = ", "), "")
  c(
    "", paste("##", package), "", sprintf("Version %s, under %s.", about$Version, licence), "",
    "| `data()` name | Objects | Source |", "| --- | --- | --- |",
    sprintf("| %s | %s | %s |", rows$set, objects, rows$source)
  )
}

sources <- read.delim("tools/dataset_sources.tsv", quote = "", encoding = "UTF-8")
page <- c(
  "# Data sets", "",
  "rformula ships these data sets with the values, types and attributes that they have in R.",
  "They keep the credit and the licence of the R package that they come from; each source is the",
  "one that the package's help page names. `Rscript tools/export_datasets.R` exports them and",
  "writes this page."
)
for (package in unique(sources$package)) {
  rows <- sources[sources$package == package, ]
  page <- c(page, credits(package, rows, export_package(package, rows$set)))
}
write_text(page, file("docs/datasets.md", "wb"))
