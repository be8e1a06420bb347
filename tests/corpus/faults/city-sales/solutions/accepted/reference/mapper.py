#!/usr/bin/env python3
import sys

for line in sys.stdin:
    city, item, amount = line.strip().split(",")
    print(city, amount, sep="\t")
