#!/usr/bin/env python3
import sys
from itertools import groupby

for document, group in groupby(map(str.split, sys.stdin), key=lambda row: row[0]):
    counts = {term: int(times) for _, term, times in group}
    length = sum(counts.values())
    for term, times in counts.items():
        print(term, document, times / length, sep="\t")
