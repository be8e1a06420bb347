"""Runs in a jail, with pyarrow at hand, since its input is what a student made."""
