"""What became of the mail, for a course's staff and for admins."""
