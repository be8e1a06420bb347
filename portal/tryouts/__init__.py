"""Editing submitted code in the page, and trying it on one's own input."""
