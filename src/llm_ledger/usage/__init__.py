"""What the call-log readers share: providers' usage objects, tags, and the rule for spans."""
