# Prices and sizes typed as text.
h <- data.frame(price = c("$1,250.00", "$980", " $12,400.50 ", "N/A", ""), size = c("850 sqft", "1,020 sq ft", "n/a", "640sqft", "2000"), stringsAsFactors = TRUE)
h$p <- as.numeric(gsub("[\\$,]", "", h$price))
h$s <- as.integer(gsub("[^0-9]", "", h$size))
h
readr::parse_number(as.character(h$size), na = "n/a")
format(h$p, big.mark = ",", nsmall = 2)
paste0("$", formatC(h$p, format = "f", big.mark = ",", digits = 0))
prettyNum(round(sum(h$p, na.rm = TRUE) * 1e6), big.mark = ",", scientific = FALSE)
formatC(sum(h$p, na.rm = TRUE) * 1e6, format = "d", big.mark = ",")
sprintf("%.1f%%", 100 * colMeans(is.na(h)))
sprintf("%.2f", h[1, c("p", "s")])
sapply(h, function(x) sum(trimws(x) == "", na.rm = TRUE))
names(h) <- toupper(abbreviate(names(h), 3)); names(h)
