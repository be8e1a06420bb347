#!/usr/bin/env python3
import sys
from itertools import groupby

for pair, group in groupby(map(str.split, sys.stdin), key=lambda row: row[0]):
    print(pair, sum(int(times) for _, times in group), sep="\t")
