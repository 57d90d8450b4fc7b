import pytest

import bywhom


@pytest.mark.parametrize(
    ("text", "roles"),
    [
        ("The agency wrongly believed that Milo Hartig was a Russian agent.", []),
        ('"It is late," said Bo Lund.', []),
        ("Governor Nora Pell denied taking bribes from the builder.", ["politician"]),
    ],
)
def test_a_role_is_not_guessed_from_nothing(text, roles):
    [article] = bywhom.annotate([{"text": text}], jobs=1)
    assert [person["role"] for person in article["people"] if person["role"]] == roles
