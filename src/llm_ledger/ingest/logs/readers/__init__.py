"""One module for each folder of logs, named after it. Each defines `READER`."""
