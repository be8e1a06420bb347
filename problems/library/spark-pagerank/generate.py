"""generate.py SEED INPUT ARTICLES LINKS: invented articles, with about LINKS links each."""

from __future__ import annotations

import random
import sys

SUBJECTS = ("Basalt", "Comet", "Fjord", "Lichen", "Otter", "Sonnet", "Tundra")


def main() -> None:
    rng, article_count, usual = random.Random(sys.argv[1]), int(sys.argv[3]), int(sys.argv[4])
    orphan, stub, *others = (f"{rng.choice(SUBJECTS)}_{each}" for each in range(article_count))
    # Each of the statement's special cases occurs, whatever the seed.
    links = [(orphan, others[0]), (others[0], stub), (others[0], stub), (others[1], others[1])]
    cited = list(others)
    for article in others:
        for target in rng.choices(cited, k=rng.randint(1, 2 * usual - 1)):
            links.append((article, target))
            cited.append(target)  # an article that is cited often is more likely to be cited again
    rng.shuffle(links)
    for link in links:
        print(*link)


if __name__ == "__main__":
    main()
