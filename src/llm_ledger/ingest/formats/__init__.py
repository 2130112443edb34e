"""From a file's bytes to rows and values, with no knowledge of what the rows mean."""
