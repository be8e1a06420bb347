"""Passwords, one-time links, addresses and merging, and one's own account page."""
