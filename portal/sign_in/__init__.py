"""Signing in and out, and the pages behind one-time links."""
