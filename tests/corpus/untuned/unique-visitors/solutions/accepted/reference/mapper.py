#!/usr/bin/env python3
import sys

for line in filter(str.strip, sys.stdin):
    _, user, page, status = line.split()
    if status == "200":
        print(f"{page}\t{user}")
