"""Reviewing similarity reports: their pairs, the decision in each case, and penalties."""
