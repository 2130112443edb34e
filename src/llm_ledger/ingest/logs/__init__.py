"""Logs of calls: a reader for each folder, and what the readers share."""
