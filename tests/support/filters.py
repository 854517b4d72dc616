"""Invented documents for training filters."""

import random

_DISEASES = ("cholera", "measles", "dengue", "typhoid", "anthrax", "malaria")
_PLACES = ("Kenya", "Peru", "Nepal", "Ghana", "Fiji", "Chad", "Laos")
_REPORTS = (
    "Officials in {place} confirmed {n} new cases of {disease} on Monday.",
    "An outbreak of {disease} has killed {n} people in {place}.",
    "{n} children were admitted to hospital with {disease} in {place} this week.",
)
_OTHERS = (
    "A conference on {disease} research will open in {place} with {n} speakers.",
    "Travellers should ask a doctor about the {disease} vaccine {n} weeks before they leave.",
    "The company expects sales of its {disease} test to grow by {n} percent.",
)


def sentence(relevant, draw):
    template = draw.choice(_REPORTS if relevant else _OTHERS)
    return template.format(disease=draw.choice(_DISEASES), place=draw.choice(_PLACES), n=draw.randrange(2, 900))


def labelled(count, seed=0):
    """Rows with `id`, `text` and `relevant`. One in three is relevant."""
    draw = random.Random(seed)
    return [{"id": f"{seed}-{n}", "text": sentence(n % 3 == 0, draw), "relevant": n % 3 == 0} for n in range(count)]


def pairs(rows):
    return [({"id": row["id"], "text": row["text"]}, row["relevant"]) for row in rows]


def reports(count):
    """Outbreak reports that tell the news first, and end with what is always true of the disease."""
    draw = random.Random(1)
    facts = ("{} is caused by {} germs.", "The signs of {} are often {}.", "Treatment for {} should be {}.")
    words = ("mild", "simple", "common", "quick", "varied", "slow")

    def fact():
        return draw.choice(facts).format(draw.choice(_DISEASES), draw.choice(words)).capitalize()

    return [f"{sentence(True, draw)} {sentence(True, draw)} {fact()} {fact()}" for _ in range(count)]
