"""Time series: their times, filters, autocorrelations and models."""
