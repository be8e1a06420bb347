#!/usr/bin/env python3
import re
import sys

with open("stopwords.txt") as file:
    stop_words = set(file.read().split())

for line in sys.stdin:
    document, _, text = line.partition("\t")
    terms = [word for word in re.findall("[a-z]+", text.lower()) if word not in stop_words]
    for term in terms:
        print(f"{term},{document}\t1")
