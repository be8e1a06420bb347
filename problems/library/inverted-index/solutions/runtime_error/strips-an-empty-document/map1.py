#!/usr/bin/env python3
import re
import sys
from collections import Counter

with open("stopwords.txt") as file:
    stop_words = set(file.read().split())

for line in sys.stdin:
    document, text = line.strip().split("\t")
    terms = [word for word in re.findall("[a-z]+", text.lower()) if word not in stop_words]
    for term, times in Counter(terms).items():
        print(term, document, times / len(terms), sep="\t")
