"""Scala: its checks, its crashes, and its form for similarity."""
