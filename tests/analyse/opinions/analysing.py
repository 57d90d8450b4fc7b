"""Opinions as a user gets them: from text, through the real parser and the shipped models."""

from functools import cache

from bywhom.analyse.article import ArticleModels, analyse
from bywhom.language.parsing import parse_text
from bywhom.model_files import model_folders
from bywhom.training.corpora import Labelled
from bywhom.training.opinions.examples import passages_of


@cache
def models():
    return ArticleModels.load(model_folders(None))


def analysed(text):
    return analyse(parse_text(text), models())


def opinions(text, least=0.0):
    """Each as "holder + target" or "holder - target"."""
    found = analysed(text)
    signs = {"positive": "+", "negative": "-"}
    return [
        f"{found.chains[o.holder_chain].label} {signs[o.polarity]} {o.target_label}"
        for o in found.opinions
        if o.confidence >= least
    ]


def passages(text):
    return passages_of(Labelled("", text))
