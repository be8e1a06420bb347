"""Places, reads and sorts files of data, which may be too large for memory."""
