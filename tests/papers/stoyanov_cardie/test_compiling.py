from numba.core.caching import CacheImpl

from bywhom.papers.stoyanov_cardie.training.compiling import compiled


def test_a_loop_is_compiled_even_with_nowhere_to_keep_it(monkeypatch):
    for locator in CacheImpl._locator_classes:
        monkeypatch.setattr(locator, "from_function", lambda *_: None)
    double = compiled(lambda number: 2 * number)
    assert double(4) == 8
    assert double.signatures
