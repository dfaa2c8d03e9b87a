# Writes r-values.tsv: each expression, and its value in R. Run it in this folder with Rscript.
calls <- function(form, ...) do.call(sprintf, c(form, expand.grid(..., stringsAsFactors = FALSE)))
tails <- c("", ", lower.tail = FALSE")
ps <- "c(1e-12, 0.001, 0.3, 0.975, 0.999999)"
odd <- "c(12.5, 3, 7.25, 7.25, -1, 40, 9)"
even <- "c(2, 9, 4, 4, 15, 11, 30, 6)"
other <- "c(1.5, 2, 8, 3, 3, 19, 0.5)"
expressions <- c(
  calls("pt(c(-30, -2.1, 0, 0.4, 9), %s%s)", c(1, 4, 17.3, 4999), tails),
  calls("qt(%s, %s%s)", ps, c(1, 4, 17.3, 4999), tails),
  calls("pchisq(c(-1, 0.001, 3.84, 40, 400), %s%s)", c(1, 4, 30.5), tails),
  calls("qchisq(%s, %s%s)", ps, c(1, 4, 30.5, 2000), tails),
  calls("pf(c(0, 0.001, 1, 4.2, 300), %s, %s%s)", c(1, 7), c(2, 27, 900), tails),
  calls("qf(c(0.01, 0.3, 0.95), %s, %s%s)", c(1, 7), c(2, 27, 900), tails),
  # R's own qf loses digits near 0, so only its upper tail is used.
  calls("qf(1e-12, %s, %s, lower.tail = FALSE)", c(1, 7), c(2, 27, 900)),
  calls("dbinom(c(-1, 0, 3, 20, 60), %s, %s)", c(20, 101), c(0, 0.03, 0.8, 1)),
  calls("pbinom(c(-1, 0, 3.5, 19, 60), %s, %s%s)", c(20, 101), c(0, 0.03, 0.8, 1), tails),
  "dbinom(c(49000, 50000), 100000, 0.5)", "pbinom(c(49000, 50000), 100000, 0.5)",
  calls("pnorm(c(-30, 1, 12), 2, sd = 1.5%s)", tails),
  calls("qnorm(c(1e-12, 0.3), mean = 2%s)", tails),
  "dnorm(c(-9, 1), 2, 3)", "asin(0.36)",
  calls("%s(%s)", c("mean", "sd", "var", "median", "quantile", "IQR", "rank", "cumsum"), c(odd, even)),
  calls("%s(%s)", c("which.min", "which.max", "length"), odd),
  calls("sd(%s)", c("1e9 + c(1, 2, 4)", "sqrt(c(2, 3, 5))")),
  calls("quantile(%s, c(0, 0.1, 0.25, 0.3125, 0.5, 0.75, 1), type = %s)", c(odd, even), 1:9),
  calls("IQR(%s, type = %s)", c(odd, even), c(2, 6)),
  calls("%s(%s, %s)", c("cov", "cor"), odd, other),
  sprintf("cor(%s, %s, method = 'spearman')", odd, other),
  "rowsum(c(1, 2.5, 4, 8), c('b', 'a', 'b', 'c'))",
  calls("seq(%s)", c("4", "5, 2", "1, 2, 0.25", "from = 1, to = 8, by = 3", "0, 1, length.out = 5",
                     "2, by = 3, length.out = 3")),
  calls("rep(c(1, 2), %s)", c("2", "each = 2", "times = c(3, 1)", "2, each = 2")),
  "round(2.567, digits = 1)"
)
values <- sapply(expressions, function(text) {
  paste(sprintf("%.15g", as.numeric(eval(parse(text = text)))), collapse = " ")
})
writeLines(paste(expressions, values, sep = "\t"), "r-values.tsv")
