"""Bills and other costs: a reader for each folder, and what the readers share."""
