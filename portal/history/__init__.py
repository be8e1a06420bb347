"""Lists of submissions."""
