"""What the rules find: a holder, a target and a sign, around a word of the lexicon."""

from typing import NamedTuple

from bywhom.analyse.opinions.networks.assertion import as_asserted, is_foreseen
from bywhom.analyse.opinions.networks.attitudes import match_attitudes
from bywhom.analyse.opinions.networks.blind import BlindText
from bywhom.analyse.opinions.networks.demands import match_demands
from bywhom.analyse.opinions.networks.grammar import with_conjuncts
from bywhom.analyse.opinions.networks.judgements import match_judgements
from bywhom.analyse.opinions.networks.lexicon import lexicon
from bywhom.analyse.opinions.networks.negation import is_nobody

# A "should" or a negative is part of what these rules match, so they check the mood themselves.
_SELF_CHECKED = ("demand", "acquittal")


class Frame(NamedTuple):
    rule: str
    trigger: int
    holder: int | None  # None if it is whoever utters the words: "The plan is reckless"
    target: int
    sign: int  # 0 if the sentence withholds the opinion: "Holm did not blame Okafor"


def find_frames(text: BlindText) -> list[Frame]:
    """In the order of their triggers."""
    frames = []
    triggers = lexicon().triggers
    for trigger in (token for token, word in enumerate(text.words) if word in triggers):
        matches = (
            *match_attitudes(text, trigger),
            *match_judgements(text, trigger),
            *match_demands(text, trigger),
        )
        for rule, holders, targets, sign in matches:
            if not targets or holders == []:
                continue
            asserted = sign if rule in _SELF_CHECKED else as_asserted(text, trigger, sign)
            if any(is_nobody(text, h) or is_foreseen(text, trigger, h) for h in holders or ()):
                asserted = 0
            is_act = text.words[trigger] in lexicon().acts
            frames += [
                Frame("act" if is_act else rule, trigger, holder, target, asserted)
                for holder in (with_conjuncts(text, holders) if holders else [None])
                for target in with_conjuncts(text, targets)
            ]
    return frames
