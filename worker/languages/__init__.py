"""What kinds of job share if their programs are in one language."""
