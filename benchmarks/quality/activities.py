"""The quality of the rankings of occupations' activities."""

import re
from collections import defaultdict
from statistics import mean

from benchmarks.catalogue import benchmark
from benchmarks.data import rows, thinned
from benchmarks.figures import report
from tocsin_ner.activities.acquisition import Acquirer, Post, Question
from tocsin_ner.activities.tally import AUTHOR, SUBJECT
from tocsin_ner.pack import Pack
from tocsin_ner.syntax.parser import shared_parser

PACK = Pack.shipped()["en"]


@benchmark
def activities_lift() -> None:
    """Top-ten arguments that occur in the occupation's own O*NET tasks, less their rate in the others'."""
    words: dict[str, set[str]] = defaultdict(set)
    for task in rows("occupations/tasks"):
        words[task["occupation"]].update(
            word.removesuffix("s") for word in re.findall("[a-z]{3,}", task["text"].lower())
        )
    for source, name in ((SUBJECT, "sentences"), (AUTHOR, "posts")):
        posts = [Post(row["text"], occupation=row["occupation"]) for row in thinned(rows(f"occupations/{name}"))]
        for ranking in ("chi-square", "pooled"):
            question = Question(dict.fromkeys(words, ()), [source], limit=10, pooled=ranking == "pooled")
            total = 0.0
            for occupation, ranked in Acquirer(PACK, question).acquire(posts, shared_parser()).activities.items():
                for noun in (each.activity.argument.split()[-1].removesuffix("s") for each in ranked):
                    total += (noun in words[occupation]) - mean(
                        noun in words[other] for other in words if other != occupation
                    )
            report(f"Lift by {source}, {ranking}", total / (10 * len(words)), "")
