"""What is checked before a script may run."""
