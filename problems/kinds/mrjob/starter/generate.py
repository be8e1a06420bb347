"""Prints invented loans of books. It is run as `generate.py SEED INPUT LOANS`."""

import random
import sys

chance = random.Random(sys.argv[1])
books = [f"book-{number}" for number in range(100)]
for book in chance.choices(books, k=int(sys.argv[3])):
    print(book, chance.randint(1, 28), sep=",")
