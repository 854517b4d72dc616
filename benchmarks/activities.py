"""Activities: the gain from parsing only candidate sentences, memory as the text grows, and the rankings' quality."""

import json
import re
from collections import defaultdict
from itertools import islice
from statistics import mean

from benchmarks.harness import cpu_seconds, finish, report, run_command, scratch
from benchmarks.places import rows
from tocsin_ner.activities.acquisition import Acquirer, Post, Question
from tocsin_ner.activities.tally import AUTHOR, SUBJECT
from tocsin_ner.pack import Pack
from tocsin_ner.syntax.parser import shared_parser
from tocsin_ner.syntax.phrases import phrase_tree

PACK = Pack.shipped()["en"]
OCCUPATIONS = ["doctor", "farmer", "nurse", "police officer", "teacher"]


def against_parsing_everything() -> None:
    """General news: TimeBank, AQUAINT and GeoWebNews."""
    texts = [row["text"] for name in ("timex/news", "geovirus/geowebnews") for row in rows(name)]
    parser = shared_parser()
    acquirer = Acquirer(PACK, Question(dict.fromkeys(OCCUPATIONS, ()), [SUBJECT]))
    ours = cpu_seconds(lambda: acquirer.acquire(map(Post, texts), parser))
    everything = cpu_seconds(lambda: [len(parsed) for parsed in parser.parse(texts)])
    characters = sum(map(len, texts))
    report("Parsing all of the general news", characters / everything, "characters/CPU s")
    report("Activities of five occupations in it", characters / ours, "characters/CPU s")
    report("Against parsing everything", everything / ours, "times as fast", at_least=10)

    sentences = [sentence for parsed in parser.parse(texts[:20]) for sentence in parsed]
    report("Phrase trees", len(sentences) / cpu_seconds(lambda: list(map(phrase_tree, sentences))), "sentences/CPU s")


def lift() -> None:
    """Top-ten arguments that occur in the occupation's own O*NET tasks, less their rate in the others'."""
    words: dict[str, set[str]] = defaultdict(set)
    for task in rows("occupations/tasks"):
        words[task["occupation"]].update(
            word.removesuffix("s") for word in re.findall("[a-z]{3,}", task["text"].lower())
        )
    for source, name in ((SUBJECT, "sentences"), (AUTHOR, "posts")):
        posts = [Post(row["text"], occupation=row["occupation"]) for row in rows(f"occupations/{name}")]
        for ranking in ("chi-square", "pooled"):
            question = Question(dict.fromkeys(words, ()), [source], limit=10, pooled=ranking == "pooled")
            total = 0.0
            for occupation, ranked in Acquirer(PACK, question).acquire(posts, shared_parser()).activities.items():
                for noun in (each.activity.argument.split()[-1].removesuffix("s") for each in ranked):
                    total += (noun in words[occupation]) - mean(
                        noun in words[other] for other in words if other != occupation
                    )
            report(f"Lift by {source}, {ranking}", total / (10 * len(words)), "")


def memory() -> None:
    """The whole command, on sentences that are all candidates."""
    sentences = rows("occupations/sentences")
    peaks = []
    with scratch() as folder:
        for count in (1500, 12_000):
            path = folder / f"{count}.jsonl"
            path.write_text("".join(json.dumps({"text": row["text"]}) + "\n" for row in islice(sentences, count)))
            usage = run_command("activities", path, "--source", "subject", "--json")
            peaks.append(usage.peak_megabytes)
            report(f"tocsin activities, {count:,} candidate sentences", usage.cpu_seconds, "CPU s")
            report(f"Memory of all its processes, {count:,} sentences", usage.peak_megabytes, "MB")
    report("Growth of memory with 8 times the text", peaks[1] / peaks[0], "times", at_most=1.2)


if __name__ == "__main__":
    against_parsing_everything()
    memory()
    lift()
    finish()
