"""Blobs, and what keeps them whole: backups, repairs and the collector."""
