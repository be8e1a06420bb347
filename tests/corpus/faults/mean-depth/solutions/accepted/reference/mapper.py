#!/usr/bin/env python3
import sys

for line in sys.stdin:
    river, depth = line.strip().split(",")
    print(river, depth, 1, sep="\t")
