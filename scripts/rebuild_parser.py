"""Copy the weights, vectors and rules of spaCy's English model into the package, as plain data.

    pip install ".[spacy]"
    python scripts/rebuild_parser.py

No number is changed. The weights are only laid out as `language/parser` multiplies them.
"""

import gzip
import json
import re
from typing import Any

import numpy as np
import spacy
from spacy.lang.norm_exceptions import BASE_NORMS
from spacy.language import Language
from spacy.strings import get_string_id
from spacy.symbols import IDS, ORTH
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc
from thinc.api import Model

from bywhom.language.spacy_model import FOLDER
from bywhom.language.tables import pack_strings
from bywhom.training.stock_spacy import model_folder

Arrays = dict[str, np.ndarray]


def layers(network: Model, name: str) -> list[Model]:
    return [layer for layer in network.walk(order="dfs_pre") if layer.name == name]


def under(name: str, arrays: Arrays) -> Arrays:
    return {f"{name}.{key}": array for key, array in arrays.items()}


def linear(layer: Model) -> Arrays:
    """A maxout layer's pieces come one after another."""
    matrix = layer.get_param("W").T
    return {"matrix": matrix.reshape(len(matrix), -1), "bias": layer.get_param("b").T.flatten()}


def encoder(network: Model) -> Arrays:
    tables = layers(network, "hashembed")
    arrays = {f"table{table.attrs['column']}": table.get_param("E") for table in tables}
    arrays["vectors"] = layers(network, "static_vectors")[0].get_param("W").T
    maxouts, norms = layers(network, "maxout"), layers(network, "layernorm")
    names = ["mix", *(f"window{n}" for n in range(len(maxouts) - 1))]
    for name, maxout, norm in zip(names, maxouts, norms, strict=True):
        scale = {"gain": norm.get_param("G"), "shift": norm.get_param("b")}
        arrays |= under(name, linear(maxout) | scale)
    return arrays


def move_names(component: Any) -> list[str]:
    return [component.moves.get_class_name(n) for n in range(component.moves.n_moves)]


def moves(component: Any) -> Arrays:
    tok2vec, lower, upper = map(component.model.get_ref, ("tok2vec", "lower", "upper"))
    roles = lower.get_param("W").transpose(0, 3, 2, 1)
    output = linear(upper)
    # "U-" only serves tokens that a caller has ruled out.
    unused = [n for n, name in enumerate(move_names(component)) if name == "U-"]
    output["bias"][[*unused, *component.model.attrs["unseen_classes"]]] = -np.inf
    return {
        **under("narrow", linear(*layers(tok2vec, "linear"))),
        "roles": roles.reshape(*roles.shape[:2], -1),
        "absent": lower.get_param("pad")[0].transpose(0, 2, 1).reshape(len(roles), -1),
        "bias": lower.get_param("b").T.ravel(),
        **under("output", output),
    }


def networks(nlp: Language) -> Arrays:
    parts = dict(nlp.pipeline)
    arrays = {
        **under("encoder", encoder(parts["tok2vec"].model)),
        **under("entity_encoder", encoder(parts["ner"].model.get_ref("tok2vec").layers[0])),
        **under("tagger", linear(*layers(parts["tagger"].model, "softmax"))),
        **under("trees", moves(parts["parser"])),
        **under("entities", moves(parts["ner"])),
    }
    return {name: np.ascontiguousarray(array) for name, array in arrays.items()}


def token_rules(tokeniser: Tokenizer) -> dict[str, Any]:
    affixes = tokeniser.prefix_search, tokeniser.suffix_search, tokeniser.infix_finditer
    plain = Tokenizer(tokeniser.vocab, {}, *affixes, url_match=tokeniser.url_match)
    special = {
        chunk: [token[ORTH] for token in tokens]
        for chunk, tokens in tokeniser.rules.items()
        if not chunk.isspace()
    }
    patterns = (finder.__self__.pattern for finder in (*affixes, tokeniser.url_match))
    named = dict(zip(("prefix", "suffix", "infix", "url"), patterns, strict=True))
    torn = [
        [token.text for token in plain(chunk)]
        for chunk in special
        if plain.find_prefix(chunk) or plain.find_infix(chunk) or plain.find_suffix(chunk)
    ]
    return named | {"special": special, "torn": torn}


def as_regex(condition: Any) -> str:
    """A matcher's condition on one attribute."""
    match condition:
        case None:
            return r"\S+"
        case str():
            return re.escape(condition)
        case {"IN": values}:
            return f"(?:{'|'.join(map(re.escape, values))})"
        case {"NOT_IN": values}:
            return rf"(?!{as_regex({'IN': values})}(?!\S))\S+"
        case {"REGEX": pattern} if pattern[0] + pattern[-1] == "^$":
            return f"(?:{pattern[1:-1]})"
    raise ValueError(condition)


def attribute_rules(nlp: Language) -> list[Any]:
    """The tags that each is for, a pattern for "relation word", and what it sets.

    A word is looked up alone, and is never white space, so the rules for anything else are dropped.
    """
    patterns, tags = nlp.get_pipe("attribute_ruler").patterns, nlp.get_pipe("tagger").labels
    every_pos = sorted({rule["attrs"]["POS"] for rule in patterns if "POS" in rule["attrs"]})
    is_base_form, rules = nlp.get_pipe("lemmatizer").is_base_form, []
    for rule in patterns:
        sets = {key.lower(): value for key, value in rule["attrs"].items()}
        if morph := sets.pop("morph", None):
            size = len(every_pos)
            tokens = Doc(nlp.vocab, ["word"] * size, pos=every_pos, morphs=[morph] * size)
            sets["uninflected_as"] = [token.pos_ for token in tokens if is_base_form(token)]
        for token, *others in rule["patterns"]:
            if not others and not token.get("IS_SPACE"):
                tag, dep, word = (as_regex(token.get(key)) for key in ("TAG", "DEP", "LOWER"))
                rules.append(([t for t in tags if re.fullmatch(tag, t)], f"{dep} {word}", sets))
    return rules


def rules(nlp: Language) -> dict[str, Any]:
    def by_pos(table: str) -> dict[str, Any]:
        entries = nlp.get_pipe("lemmatizer").lookups.get_table(table).items()
        return {nlp.vocab.strings[pos].upper(): entry for pos, entry in entries}

    norms = {get_string_id(word): norm for word, norm in BASE_NORMS.items()}
    norms |= dict(nlp.vocab.lookups.get_table("lexeme_norm").items())
    return {
        "tokens": token_rules(nlp.tokenizer),
        "spelling": {"symbols": IDS, "norms": sorted(norms.items())},
        "lemmas": {
            "attributes": attribute_rules(nlp),
            "endings": by_pos("lemma_rules"),
            "irregular": by_pos("lemma_exc"),
            "known": by_pos("lemma_index"),
        },
        "tags": nlp.get_pipe("tagger").labels,
        "trees": move_names(nlp.get_pipe("parser")),
        "entities": move_names(nlp.get_pipe("ner")),
    }


def save_vectors(nlp: Language) -> None:
    table = nlp.vocab.vectors.data
    # Half of the rows repeat another.
    distinct, copies = np.unique([*table, np.zeros_like(table[0])], axis=0, return_inverse=True)
    np.savez(FOLDER / "vectors.npz", distinct=distinct, copies=copies.ravel().astype(np.int16))
    rows = {nlp.vocab.strings[key]: row for key, row in nlp.vocab.vectors.key2row.items()}
    words = sorted(word for word in rows if word.split() == [word])
    in_order = np.array([rows[word] for word in words], np.int16)
    np.savez_compressed(FOLDER / "vector_rows.npz", words=pack_strings(words), rows=in_order)


def main() -> None:
    nlp = spacy.load(model_folder())
    FOLDER.mkdir(exist_ok=True)
    np.savez(FOLDER / "networks.npz", **networks(nlp))
    save_vectors(nlp)
    (FOLDER / "rules.json.gz").write_bytes(gzip.compress(json.dumps(rules(nlp)).encode(), mtime=0))
    for name in ("LICENSE", "LICENSES_SOURCES"):
        (FOLDER / name).write_bytes((model_folder() / name).read_bytes())


if __name__ == "__main__":
    main()
