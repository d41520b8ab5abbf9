"""Descriptions of time series: filters, autocorrelations and tests of stationarity."""
