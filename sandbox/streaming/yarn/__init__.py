"""Sends the hadoop engine's large jobs to a YARN cluster."""
