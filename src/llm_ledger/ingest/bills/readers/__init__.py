"""One module for each folder of bills or costs, named after it. Each defines `READER`."""
