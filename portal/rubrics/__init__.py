"""Writing a rubric, and releasing marks by hand."""
