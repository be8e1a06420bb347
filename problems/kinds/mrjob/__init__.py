"""mrjob problems: one Python class, whose steps are streaming jobs."""
