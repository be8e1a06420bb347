"""A course's People page: adding, inviting, editing and dropping people, and importing a roster."""
