import pytest

from bywhom.read.english import is_english


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Mayor quits",
        "Shr 12 cts vs 10 cts Net 1,683,000 vs 1,407,000",
        "1. Jan van der Berg 3:10 2. José de la Peña 3:12 3. Luca di Maggio 3:15",
        "“C'est la vie, et je ne regrette rien,” she said, and left the hall with her lawyer.",
        "Ivan Petrov (Иван Петров) was named coach.",
    ],
)
def test_what_is_not_clearly_foreign_is_english(text):
    assert is_english(text)


@pytest.mark.parametrize(
    "text",
    [
        "Die Brücke wird erst im Mai fertig, sagte die Bürgermeisterin am Montag.",
        "Le pont ouvrira en mai, a déclaré lundi la maire de la ville.",
        "El puente se abrirá en mayo, dijo el lunes la alcaldesa.",
        "De brug gaat pas in mei open, zei de burgemeester van het dorp.",
        "Мост откроют в мае, заявила мэр.",
        "市长周一表示，大桥将于五月开通。",
    ],
)
def test_other_languages(text):
    assert not is_english(text)
