"""Dates, date-times and time differences."""
