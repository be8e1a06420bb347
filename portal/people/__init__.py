"""A course's People page: adding and inviting them, and importing a roster."""
