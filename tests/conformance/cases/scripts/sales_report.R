options(stringsAsFactors = FALSE, scipen = 999)
raw <- "Order ID,Order Date,Customer,Amount ($),Region
1001,01/15/2023,  alice SMITH ,\"$1,200.50\",north
1002,01/28/2023,Bob Jones,$85.00,South
1003,02/03/2023,carol white,N/A,NORTH
1003,02/03/2023,carol white,N/A,NORTH
1004,02/30/2023,Dan O'Neil,$430.10,
1005,03/12/2023,Bob Jones,\"$100,000.00\",south"
sales <- read.csv(text = raw, na.strings = c("", "N/A"), strip.white = TRUE)
names(sales)
names(sales) <- tolower(gsub("\\.+$", "", names(sales)))
sales <- sales[!duplicated(sales), ]
sales <- within(sales, {
  amount <- as.numeric(gsub("[$,]", "", amount))
  order.date <- as.Date(order.date, format = "%m/%d/%Y")
  customer <- tools::toTitleCase(tolower(trimws(customer)))
  region <- as.factor(toupper(region))
  month <- months(order.date)
})
sales
summary(sales)
sales$last <- sapply(strsplit(sales$customer, " "), `[`, 2)
diff(range(sales$order.date, na.rm = TRUE))
table(weekdays(sales$order.date), format(sales$order.date, "%Y-%m"))
targets <- data.frame(region = c("NORTH", "SOUTH", "WEST"), target = c(1e3, 2e5, 5e2))
report <- merge(aggregate(amount ~ region, sales, sum), targets, all = TRUE)
report$met <- ifelse(is.na(report$amount), "no sales", ifelse(report$amount >= report$target, "yes", "no"))
print(report, row.names = FALSE)
for (i in seq_len(nrow(report))) cat(sprintf("%-8s %12s\n", report$region[i], formatC(report$amount[i], format = "f", digits = 2, big.mark = ",")))
ave(sales$amount, sales$customer, FUN = cumsum)
write.csv(report, "report.csv", row.names = FALSE)
cat(readLines("report.csv"), sep = "\n")
reshape(na.omit(sales[c("customer", "month", "amount")]), idvar = "customer", timevar = "month", direction = "wide")
t(report)
model.matrix(~ region - 1, sales)
cut(sales$order.date, "month")
rowsum(sales$amount, sales$last, na.rm = TRUE)
