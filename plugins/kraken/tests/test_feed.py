import pytest

from glyphalign_kraken.feed import Feed


def test_put_returns_only_when_the_item_has_been_dealt_with():
    seen = []

    def consume(items):
        seen.extend(item for item in items)
        seen.append("end")

    feed = Feed(consume)
    for item in range(200):
        feed.put(item)
        assert seen[-1] == item
    feed.close()
    assert seen == [*range(200), "end"]


def test_the_consumers_error_reaches_the_caller_and_nothing_hangs():
    feed = Feed(lambda items: [1 / item for item in items])
    feed.put(1)
    for action in lambda: feed.put(0), lambda: feed.put(2), feed.close:
        with pytest.raises(ZeroDivisionError):
            action()
