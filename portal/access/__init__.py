"""Who may see what in a course, and the rows that an address names."""
