"""Parsed files, kept as Parquet so that only the files that have changed are read again."""
