#!/usr/bin/env python3
import math
import sys
from itertools import groupby

with open("count.txt") as file:
    document_count = int(file.read())

for term, group in groupby(map(str.split, sys.stdin), key=lambda row: row[0]):
    postings = list(group)
    rarity = math.log10(document_count / len(postings))
    for _, document, share in postings:
        print(term, document, f"{float(share) * rarity:.8f}", sep="\t")
