"""Uploads, the submissions that they become, and the pages that show their results."""
