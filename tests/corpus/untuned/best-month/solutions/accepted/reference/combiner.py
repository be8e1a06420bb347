#!/usr/bin/env python3
import sys
from itertools import groupby

rows = (line.rstrip("\n").split("\t") for line in sys.stdin)
for (shop, month), group in groupby(rows, key=lambda row: row[:2]):
    print(f"{shop}\t{month}\t{sum(int(row[2]) for row in group)}")
