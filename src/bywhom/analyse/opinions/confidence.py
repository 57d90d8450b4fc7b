"""How likely a lead is to be right."""

from math import exp, log

from bywhom.analyse.opinions.leads import Lead

# Roughly how often each rule was right in a model-labelled sample of real articles. The corpora
# cannot say, since they label only sentences that were picked for likely opinions. A rule
# too rare to be sampled has the figure of its nearest kin.
_RELIABILITY = {
    "verb": 0.88,
    "noun": 0.88,
    "received": 0.88,
    "label": 0.88,
    "defence": 0.88,
    "partisan": 0.8,
    "demand": 0.8,
    "blame": 0.8,
    "acquittal": 0.8,
    "preposition": 0.75,
    "effect": 0.75,
    "predicate": 0.72,
    "deed": 0.7,
    "misdeed": 0.65,
    "trait": 0.65,
    "epithet": 0.6,
    "possession": 0.6,
    "mild": 0.6,
    "act": 0.33,
}
_SECOND_OPINION = 0.25  # the weight of a network's log odds beside a rule's
# Alone, the networks are too sure: their corpora count a pardon, an arrest or bad news as opinion.
_DISCOUNTS = {"pair": 0.75, "tone": 0.6}
_MOST_FROM_A_NETWORK = 0.59  # so that what no rule supports is not listed by default


def confidence(lead: Lead) -> float:
    """Given that its holder and its target have been identified rightly."""
    if lead.rule in _DISCOUNTS:
        return min(_DISCOUNTS[lead.rule] * lead.probability, _MOST_FROM_A_NETWORK)
    evidence = _log_odds(_RELIABILITY[lead.rule]) + _SECOND_OPINION * _log_odds(lead.probability)
    return 1 / (1 + exp(-evidence))


def _log_odds(probability: float) -> float:
    probability = min(max(probability, 0.02), 0.98)
    return log(probability / (1 - probability))
