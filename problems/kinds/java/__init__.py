"""Java MapReduce problems: a whole program, whose `main` builds and runs its jobs."""
