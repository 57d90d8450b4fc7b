import pytest

torch = pytest.importorskip("torch", reason="needs the extra `encoder`")

from bywhom.training.encoder.blocks import HEAD, Attention, FeedForward  # noqa: E402
from bywhom.training.encoder.pruning import prune  # noqa: E402

WIDTH, HEADS, INNER = 16, 3, 256


def answers(network, batch):
    table, *blocks = network
    states = table(batch["pieces"])
    for block in blocks:
        states = block(states, batch["pieces"] > 0)
    return {"states": states}


def network_with_spare_parts():
    """Its second head adds nothing, and each inner unit has a twin."""
    linear, norm = torch.nn.Linear, torch.nn.LayerNorm
    projections = [linear(WIDTH, HEADS * HEAD) for _ in range(3)]
    attention = Attention(projections, linear(HEADS * HEAD, WIDTH), norm(WIDTH))
    feed = FeedForward([inner := linear(WIDTH, INNER)], linear(INNER, WIDTH), norm(WIDTH))
    with torch.no_grad():
        attention.outer.weight.mul_(10)[:, HEAD : 2 * HEAD] = 0
        inner.weight[1::2], inner.bias[1::2] = inner.weight[::2], inner.bias[::2]
    return torch.nn.ModuleList([torch.nn.Embedding(200, WIDTH), attention, feed])


def test_spare_parts_are_cut_and_the_answers_stay():
    torch.manual_seed(0)
    network = network_with_spare_parts()
    *batches, unseen = ({"pieces": torch.randint(1, 200, (8, 20))} for _ in range(9))
    before = answers(network, unseen)["states"]
    prune(network, batches, answers, 2)
    assert [block.outer.in_features for block in network[1:]] == [2 * HEAD, INNER // 2]
    assert (answers(network, unseen)["states"] - before).abs().mean() < 0.03
