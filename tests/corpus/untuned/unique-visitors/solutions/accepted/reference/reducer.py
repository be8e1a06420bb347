#!/usr/bin/env python3
import sys
from itertools import groupby

for page, group in groupby(map(str.split, sys.stdin), key=lambda row: row[0]):
    print(f"{page}\t{len({user for _, user in group})}")
