import dataclasses
import pickle

from tickwright.events import FocusLost, KeyDown, KeyUp, MouseDown, PadAxis


def test_events_compare_hash_and_print_by_their_fields():
    assert KeyDown("z", place="y") == KeyDown("z") != KeyUp("z")
    assert len({MouseDown(1, 2), MouseDown(1.0, 2, "left"), FocusLost(), FocusLost()}) == 2
    assert repr(KeyDown("z", place="y")) == "KeyDown(key='z')"
    assert repr(MouseDown(1, 2)) == "MouseDown(x=1, y=2, button='left')"
    axis = dataclasses.replace(PadAxis("left_x", 0), value=1)
    assert pickle.loads(pickle.dumps(axis)) == PadAxis("left_x", 1)
