"""What the languages' jailed readers share. It needs only the standard library."""
