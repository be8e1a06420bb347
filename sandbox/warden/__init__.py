"""The wrapper around one jailed script: the command that an engine starts for each script run.

It stands outside the jail, holds the script to its limits, and writes how it ended to a
file that the script cannot reach. Every run pays for its start, so it imports only small
built-in modules and exchanges `marshal` files with the engine.
"""
