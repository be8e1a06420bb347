"""Grades counters, part files and the output of stages, beside a job's own output."""
