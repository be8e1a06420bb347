"""One module for each kind of job: its keys, the files that it takes, its faults. None runs."""
