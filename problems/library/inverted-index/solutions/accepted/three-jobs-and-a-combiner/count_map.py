#!/usr/bin/env python3
import sys

print("documents", sum(1 for _ in sys.stdin), sep="\t")
