#!/usr/bin/env python3
import sys

for line in filter(str.strip, sys.stdin):
    station, _, temperature = line.strip().split(",")
    if station != "station":
        print(f"{station}\t{temperature}\t1")
