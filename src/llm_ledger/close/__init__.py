"""The closed months in closed/: written, checked against their checksums, and published."""
