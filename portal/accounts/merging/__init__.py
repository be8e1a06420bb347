"""Makes one account of two that belong to the same person."""
