#!/usr/bin/env python3
import sys

for line in sys.stdin:
    term, document, times = line.replace(",", " ").split()
    print(document, term, times, sep="\t")
