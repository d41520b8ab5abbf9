"""Dates and times: the calendar, time zones, and their text."""
