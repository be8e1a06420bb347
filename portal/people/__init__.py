"""A course's People page: adding and inviting people, and importing a roster."""
