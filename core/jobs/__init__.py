"""The settings of a job that both a problem and the sandbox read: its keys and its limits."""
