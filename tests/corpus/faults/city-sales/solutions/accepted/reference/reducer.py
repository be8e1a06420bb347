#!/usr/bin/env python3
import sys
from itertools import groupby

rows = (line.rstrip("\n").split("\t") for line in sys.stdin)
for key, group in groupby(rows, lambda row: row[0]):
    print(key, sum(int(amount) for _, amount in group), sep="\t")
