#!/usr/bin/env python3
import sys

for line in sys.stdin:
    print(line.split()[1], line, sep="\t", end="")
