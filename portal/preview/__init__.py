"""Shows staff the marks that an action would move, and waits for a yes."""
