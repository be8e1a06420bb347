"""Turns files as students upload them into the files that are graded."""
