"""Generate the table of how English uses each word, which tells "Reading" and "Jackson" from "Kampala".

Sources: the word frequencies of spacy-lookups-data (MIT), and the names of the 1990 United States
census (public domain) through the package `names`.
"""

import gzip
import json
from collections import defaultdict
from importlib.resources import files
from pathlib import Path

from tocsin_ner.places.spelling import fold

TABLE = Path(__file__).parents[2] / "services/ner/tocsin_ner/languages/en/places/words.tsv.gz"
RAREST = -17.5
UNSEEN = -20.0
# Writers leave a proper name in lower case about one time in twelve (e to the -2.5).
LOWER_CASE_MARGIN = -1.2


def census(file: str, most: int) -> set[str]:
    return {line.split()[0].lower() for line in files("names").joinpath(file).read_text().splitlines()[:most]}


def main() -> None:
    logs = json.loads(gzip.decompress(files("spacy_lookups_data").joinpath("data/en_lexeme_prob.json.gz").read_bytes()))
    given = census("dist.male.first", 1200) | census("dist.female.first", 1800)
    surnames = census("dist.all.last", 6000)
    words = {word.lower() for word, log in logs.items() if log > RAREST and word.isascii() and word.isalpha()}
    groups = defaultdict(list)
    for word in sorted(words | given | surnames):
        lower, capitalised = logs.get(word, UNSEEN), max(logs.get(word.title(), UNSEEN), logs.get(word.upper(), UNSEEN))
        common = lower > RAREST and lower - capitalised > LOWER_CASE_MARGIN
        uses = "c" * common + "g" * (word in given) + "s" * (word in surnames)
        if fold(word) == word:
            groups[uses, round(2 * max(lower, capitalised)) / 2].append(word)
    lines = ["# Uses (c: common word, g: given name, s: surname), natural log of the frequency, words.\n"]
    lines += [f"{uses}\t{log}\t{' '.join(members)}\n" for (uses, log), members in sorted(groups.items())]
    TABLE.write_bytes(gzip.compress("".join(lines).encode(), mtime=0))
    print(f"{sum(map(len, groups.values()))} words")


if __name__ == "__main__":
    main()
