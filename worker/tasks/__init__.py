"""One module for each sort of queued work, and what those modules share."""
