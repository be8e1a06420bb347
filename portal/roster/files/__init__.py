"""Turns a CSV file or an xlsx workbook into rows of text, within limits on its size."""
