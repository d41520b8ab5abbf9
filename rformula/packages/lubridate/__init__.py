"""lubridate: reading dates, their parts, and spans of time."""
