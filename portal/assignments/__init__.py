"""An assignment's page, and creating, changing and deleting it."""
