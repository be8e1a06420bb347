"""Hands queued rows to slots: Celery, slots, leases and the sweeper."""
