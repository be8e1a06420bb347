"""What the kinds share whose submission is a whole program: its paths, and its answer."""
