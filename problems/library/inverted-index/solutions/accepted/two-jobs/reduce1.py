#!/usr/bin/env python3
import sys
from collections import Counter
from itertools import groupby

for document, group in groupby(map(str.split, sys.stdin), key=lambda row: row[0]):
    counts = Counter(term for _, term in group)
    length = sum(counts.values())
    for term, times in counts.items():
        print(term, document, times / length, sep="\t")
