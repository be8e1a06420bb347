#!/usr/bin/env python3
import sys

print("documents", sum(len(line.split()) > 1 for line in sys.stdin), sep="\t")
