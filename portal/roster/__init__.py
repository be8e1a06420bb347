"""Reads a class list, and works out what importing it would change.

`reading.read_roster` takes a file through the first three of these packages:

1. `files` turns a CSV file or a workbook into rows of text.
2. `columns` finds the header row, and what each column holds.
3. `students` reads each row as a student, or says why it is skipped.
4. `importing` matches those students with the course's people, and plans and writes the changes.
"""
