#!/usr/bin/env python3
import sys
from itertools import groupby

rows = (line.rstrip("\n").split("\t") for line in sys.stdin)
for shop, group in groupby(rows, key=lambda row: row[0]):
    totals = {}
    for _, month, pence in group:
        totals[month] = totals.get(month, 0) + int(pence)
    best = min(totals, key=lambda month: (-totals[month], month))
    print(f"{shop}\t{best}\t{totals[best]}")
