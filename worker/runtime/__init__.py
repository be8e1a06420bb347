"""Keeps workers running and hands them rows: Celery, slots, leases and the sweeper."""
