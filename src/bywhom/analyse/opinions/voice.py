"""Whether a judgement inside a statement is the speaker's own."""

from bywhom.analyse.opinions.blind import BlindText
from bywhom.analyse.opinions.frames import Frame
from bywhom.analyse.opinions.lexicon import lexicon
from bywhom.analyse.opinions.speech import Speech

_THINKING = frozenset({"think", "believe", "feel"})
_REPORTING = (
    _THINKING
    | {"say", "claim", "argue", "allege", "suggest", "insist", "tell", "write", "tweet"}
    | {"contend", "assert", "imply", "conclude", "complain"}
)
_NOT_JUDGING = frozenset(
    {"know", "learn", "hear", "realize", "realise", "ask", "wonder", "deny", "dismiss", "reject"}
)


def is_speakers_own(text: BlindText, speech: Speech, frame: Frame) -> bool:
    if not (around := speech.around(frame.trigger)):
        return False
    statement = around[0]
    if any(text.words[token] in _NOT_JUDGING for token in speech.cues[statement]):
        return False  # "Holm knew that Okafor had lied"
    is_paraphrase = speech.statements[statement].kind not in ("direct", "mixed")
    if is_paraphrase and (
        frame.rule == "epithet" or text.words[frame.trigger] in lexicon().factual
    ):
        return False  # the word may be the reporter's
    return not is_passed_on(text, speech, frame.trigger)


def is_passed_on(text: BlindText, speech: Speech, token: int) -> bool:
    """As it is in "They say that Okafor is a liar," Holm said."""
    if not (around := speech.around(token)):
        return False
    content = speech.contents[around[0]]
    is_direct = speech.statements[around[0]].kind == "direct"
    for clause in text.lineage(token):
        verb = text.heads[clause]
        if text.deps[clause] != "ccomp" or verb > clause or verb not in content:
            continue
        # "What they are saying is that Okafor is a liar"
        for saying in (verb, *text.below(verb, "csubj")):
            is_thought = text.words[saying] in _THINKING and not is_direct
            selves = ("i", "we", "he") if is_thought else ("i", "we")  # "said that he believed"
            is_other = any(text.words[t] not in selves for t in text.below(saying, "nsubj"))
            if is_other and text.words[saying] in _REPORTING:
                return True
    return False
