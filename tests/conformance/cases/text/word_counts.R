# Word frequencies in reviews.
r <- c("Great phone!!! Battery lasts 2 days :) http://x.co/a1", "terrible... DON'T buy. @shop #fail", "Très bon café, great   price", NA)
x <- tolower(r); x <- gsub("http\\S+|[@#]\\w+", "", x); x <- gsub("[[:punct:][:digit:]]", " ", x); x <- trimws(gsub("\\s+", " ", x)); x
w <- unlist(strsplit(x[!is.na(x)], " ")); head(sort(table(w), decreasing = T), 4)
nchar(r, allowNA = TRUE); lengths(regmatches(r, gregexpr("[A-Z]", r)))
iconv(r, "UTF-8", "ASCII", sub = "")
gsub("\\b(\\w)", "\\U\\1", x, perl = TRUE)
sapply(lapply(strsplit(w[1:3], NULL), rev), paste, collapse = "")
adist("great", c("grate", "treat", "great"))
URLencode("a b&c", reserved = TRUE); URLdecode("caf%C3%A9")
sprintf("%-10s|%3d", w[12:14], nchar(w[12:14]))
