"""mrjob: a job's steps are read in a jail, and run as the stages of a streaming pipeline."""
