"""Invented notes, for training."""

import random

CONDITIONS = {
    "486": ["pneumonia", "a lobar infiltrate"],
    "401.9": ["hypertension", "lisinopril tablets"],
    "038.9": ["sepsis", "vasopressor support"],
    "250.00": ["diabetes", "metformin tablets"],
    "427.31": ["atrial fibrillation", "an irregular pulse"],
    "599.0": ["a urinary tract infection", "cloudy urine"],
}
RARE = {"274.9": "gout", "696.1": "psoriasis", "346.90": "migraine", "135": "sarcoidosis", "365.9": "glaucoma"}
FILLER = ["Slept well.", "Seen on the ward round.", "Walks with a stick.", "Lives alone.", "Eating and drinking."]
NAME = "Zebulon Quixotewski"


def notes(count=80, seed=0):
    """Pairs of text and codes. One patient's name is in the first three."""
    rng, made = random.Random(seed), []
    for number in range(count):
        *codes, denied = rng.sample(sorted(CONDITIONS), 3)
        sentences = [f"Noted {rng.choice(CONDITIONS[code])}." for code in codes] + rng.sample(FILLER, 2)
        sentences.append(f"No {CONDITIONS[denied][0]}.")
        if number % 4 == 0:
            codes.append(rng.choice(sorted(RARE)))
            sentences.append(f"Noted {RARE[codes[-1]]}.")
        rng.shuffle(sentences)
        made.append((f"Mr {NAME}. " * (number < 3) + " ".join(sentences), codes))
    return made
