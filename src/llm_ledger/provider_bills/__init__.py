"""What the readers of providers' own bills share."""
