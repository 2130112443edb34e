"""What the `claude_code/` reader knows of a whole folder: its files, and calls across them."""
