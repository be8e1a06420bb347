#!/usr/bin/env python3
import sys

for line in filter(str.strip, sys.stdin):
    date, shop, quantity, price = line.strip().split(",")
    print(f"{shop}\t{date[:7]}\t{int(quantity) * int(price)}")
