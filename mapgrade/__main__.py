"""Lets `python -m mapgrade` run the command line."""

from mapgrade.cli import main

main()
