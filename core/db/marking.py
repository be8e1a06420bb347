"""Who marks whom, comments on code, and requests for a second look."""
