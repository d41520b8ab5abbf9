# merge(): 200,000 rows with a table of 50,000 keys
set.seed(1)
n <- 200000
orders <- data.frame(customer = sample(60000, n, TRUE), amount = runif(n), kind = sample(letters, n, TRUE))
customers <- data.frame(customer = sample(60000, 50000), score = rnorm(50000))
# timed
joined <- merge(orders, customers, by = "customer")
c(nrow(joined), sum(joined$amount * seq_len(nrow(joined))), sum(joined$score))
