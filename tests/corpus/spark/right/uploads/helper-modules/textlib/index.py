from collections import Counter
from dataclasses import dataclass


@dataclass
class Posting:
    word: str
    document: str
    count: int

    def label(self):
        return f"{self.document}:{self.count}"


def postings_of(file):
    path, text = file
    name = path.rsplit("/", 1)[-1]
    return [Posting(word, name, n) for word, n in Counter(text.split()).items()]
