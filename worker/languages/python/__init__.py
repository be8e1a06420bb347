"""Python: its checks, the place of a crash, and its form for similarity."""
