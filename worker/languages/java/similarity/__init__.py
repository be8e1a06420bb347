"""Java's form for similarity."""
