import heapq

from hypothesis import given
from hypothesis import strategies as st

from tickwright._sim import objects as module
from tickwright._sim.objects import ObjectIndex, Objects

EDITS = {
    "append": lambda objects, item: objects.append(item),
    "insert": lambda objects, item: objects.insert(3, item),
    "replace": lambda objects, item: objects.__setitem__(slice(2, 3), [item]),
    "reverse": lambda objects, item: objects.reverse(),
    "pop": lambda objects, item: objects and objects.pop(),
    "heap": heapq.heappush,
}


@given(
    st.lists(
        st.tuples(st.sampled_from([*EDITS, *["remove", "holds"] * 9]), st.integers(0, 99)),
        min_size=60,
    )
)
def test_it_agrees_with_a_search_whatever_else_edits_the_list(steps):
    items = [[n % 7] for n in range(100)]  # Many are equal, and none is the same.
    objects, plain, index = Objects(items[:70]), items[:70], ObjectIndex()
    for action, number in steps:
        item = items[number]
        places = [at for at, each in enumerate(plain) if each is item]
        if action == "holds":
            assert index.holds(objects, item) == bool(places)
        elif action == "remove":
            assert index.remove(objects, item) == bool(places)
            plain[:] = [each for at, each in enumerate(plain) if [at] != places[:1]]
        else:
            EDITS[action](objects, item)
            EDITS[action](plain, item)
        assert list(map(id, objects)) == list(map(id, plain))


def test_many_removals_among_additions_search_only_a_few_times(monkeypatch):
    searches, search = [], module.indexOf
    monkeypatch.setattr(module, "indexOf", lambda *args: searches.append(1) or search(*args))
    objects, index = Objects(object() for _ in range(2000)), ObjectIndex()
    for item in objects[500:]:
        objects.append(object())
        assert index.remove(objects, item) and not index.remove(objects, item)
    assert len(searches) <= 3
