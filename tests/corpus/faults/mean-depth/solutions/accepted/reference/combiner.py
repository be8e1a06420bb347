#!/usr/bin/env python3
import sys
from itertools import groupby

rows = (line.rstrip("\n").split("\t") for line in sys.stdin)
for key, group in groupby(rows, lambda row: row[0]):
    group = list(group)
    total, count = sum(int(row[1]) for row in group), sum(int(row[2]) for row in group)
    print(key, total, count, sep="\t")
