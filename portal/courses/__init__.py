"""The list of courses, and a course's front page, settings and announcements."""
