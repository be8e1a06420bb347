"""Finds out why a submission failed on visible data. Silence is better than a wrong guess."""
