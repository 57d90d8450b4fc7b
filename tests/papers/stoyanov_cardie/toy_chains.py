"""A corpus of two speakers an article, which every learner can fit."""

import re

WOMEN = ["Mary Holm", "Susan Okafor", "Linda Berg", "Karen Moreau"]
MEN = ["John Lind", "David Novak", "Robert Tanaka"]


def record(number):
    woman, man = WOMEN[number % 4], MEN[number % 3]
    hers, his = woman.split()[1], man.split()[1]
    text = (
        f"{woman} said the bridge was late. She blamed the rain. {man} said the plan was sound. "
        f"He praised the workers. {hers} disagreed. {his} left."
    )
    mentions = [
        {"start": found.start(), "end": found.end(), "chain": chain}
        for chain, pattern in (("her", f"{woman}|She|{hers}"), ("him", f"{man}|He\\b|{his}"))
        for found in re.finditer(pattern, text)
    ]
    return {"id": number, "text": text, "mentions": mentions}
