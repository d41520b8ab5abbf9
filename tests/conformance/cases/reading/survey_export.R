# An export with odd headers, read with readr.
library(readr)
f <- tempfile(fileext = ".csv")
writeLines(c("Resp ID,Age (yrs),Income,Joined,Agree?,Note", '001,34,"$52,000",03/15/2019,yes,"said ""hi"""', "002,-99,,11/02/2020,no,", '003,51,"$7,250",01/30/2021,yes,NA'), f)
s <- read_csv(f, na = c("", "NA", "-99"), show_col_types = FALSE); s
s <- read_csv(f, col_types = cols(Income = col_number(), Joined = col_date("%m/%d/%Y"), `Agree?` = col_factor()), lazy = FALSE); s
names(read_csv(f, name_repair = "universal", show_col_types = FALSE))
names(read_csv(f, name_repair = tolower, show_col_types = FALSE))
names(read_csv(f, name_repair = make.names, n_max = 1, num_threads = 1, show_col_types = FALSE))
read_csv(f, skip = 1, col_names = FALSE, col_select = 1:2, show_col_types = FALSE)
dim(read_csv(c(f, f), id = "file", show_col_types = FALSE))
cat(format_csv(s, na = "")); cat(format_delim(s[1:2], "|"))
write_excel_csv(s, f); read_lines(f, n_max = 2)
parse_date("2019/03/15"); parse_factor(c("a", "b"), c("b", "a")); parse_guess(c("1", "2")); guess_parser("2020-01-01")
type_convert(data.frame(a = c("1", "2"), b = c("x", "y")), col_types = cols())
read_delim(I("a;b\n1,5;x"), ";", escape_double = FALSE, trim_ws = TRUE, locale = locale("en", decimal_mark = ","), show_col_types = FALSE)
