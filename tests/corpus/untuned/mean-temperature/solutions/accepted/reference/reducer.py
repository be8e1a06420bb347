#!/usr/bin/env python3
import sys
from itertools import groupby

for station, group in groupby(map(str.split, sys.stdin), key=lambda row: row[0]):
    rows = list(group)
    mean = sum(float(row[1]) for row in rows) / sum(int(row[2]) for row in rows)
    print(f"{station}\t{mean:.2f}")
