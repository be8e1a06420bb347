"""generate.py SEED INPUT DOCUMENTS WORDS: invented documents, in which a few words are common."""

from __future__ import annotations

import random
import sys

STOP_WORDS = ["the", "of", "and", "a", "in", "The", "to"]
MARKS = [" "] * 8 + [", ", ". ", "-", "'s ", " 42 ", "! "]


def main() -> None:
    rng, document_count, word_count = random.Random(sys.argv[1]), int(sys.argv[3]), int(sys.argv[4])
    syllables = [start + end for start in "bdfgklmnprstvz" for end in "aeiou"]
    words = ["".join(rng.choices(syllables, k=rng.randint(2, 4))) for _ in range(word_count)]

    def word() -> str:
        if rng.random() < 0.3:
            return rng.choice(STOP_WORDS)
        chosen = words[int(word_count * rng.random() ** 3)]
        return chosen.capitalize() if rng.random() < 0.1 else chosen

    texts = ["", "The and of."]
    while len(texts) < document_count:
        texts.append("".join(word() + rng.choice(MARKS) for _ in range(rng.randint(1, 80))).strip())
    rng.shuffle(texts)
    numbers = rng.sample(range(1, 10 * document_count), document_count)
    for at, text in enumerate(texts):
        print(numbers[at], text, sep="\t")


if __name__ == "__main__":
    main()
