"""generate.py SEED INPUT REQUESTS PAGES: an invented log in which a few pages are popular."""

from __future__ import annotations

import random
import sys
import time

SECTIONS = ("news", "shop", "help", "blog")
STATUSES = (200, 200, 200, 200, 200, 200, 304, 301, 400, 404, 500)
QUERIES = ("", "", "", "", "?from=mail", "?page=2&next=/help?")
START = 1_740_992_400


def request(rng: random.Random, page_count: int) -> str:
    """Makes the part of a line after its time."""
    if rng.random() < 0.04:
        return '"-" 408 -'
    page = int(page_count * rng.random() ** 2)
    address = f"/{SECTIONS[page % len(SECTIONS)]}/{page}{rng.choice(QUERIES)}"
    status = rng.choice(STATUSES)
    size = "-" if status == 304 else int(10 ** rng.uniform(1.5, 5.5))
    return f'"GET {address} HTTP/1.1" {status} {size}'


def main() -> None:
    rng, request_count, page_count = random.Random(sys.argv[1]), int(sys.argv[3]), int(sys.argv[4])
    for number in range(request_count):
        moment = time.strftime("%d/%b/%Y:%H:%M:%S +0000", time.gmtime(START + 3 * number))
        print(f"192.0.2.{rng.randrange(1, 255)} - - [{moment}] {request(rng, page_count)}")


if __name__ == "__main__":
    main()
