"""What grading, verifying and comparing produce, for pages and terminals alike."""
