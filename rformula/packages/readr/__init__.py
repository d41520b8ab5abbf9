"""readr: delimited files as tibbles."""
