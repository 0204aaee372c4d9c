from itertools import accumulate

from hypothesis import given
from hypothesis import strategies as st
from pygame import Rect

from tickwright._base.letterbox import fit, to_scene
from tickwright._hosts.clock import MAX_CATCH_UP, Clock


@given(st.floats(0, 1), st.lists(st.floats(-0.3, 0.3), min_size=50, max_size=200))
def test_a_jittery_60_hz_display_gets_one_tick_a_frame(phase, jitters):
    clock = Clock(0)
    ticks = [clock.ticks_due((n + 1 + phase + jitter) / 60) for n, jitter in enumerate(jitters)]
    assert len([count for count in ticks[1:] if count != 1]) <= 1


@given(st.lists(st.floats(0, 0.06), min_size=1, max_size=300))
def test_ticks_keep_up_with_time_at_any_frame_rate(gaps):
    clock = Clock(0)
    total = sum(clock.ticks_due(now) for now in accumulate(gaps))
    assert abs(total - 1 - sum(gaps) * 60) <= 1


def test_a_long_stall_is_not_made_up():
    clock = Clock(0)
    assert clock.ticks_due(10) == MAX_CATCH_UP
    assert clock.ticks_due(10 + 1 / 60) == 1


def test_oversleeping_the_deadline_does_not_drift():
    clock, now, total = Clock(0), 0, 0
    while now < 100:
        total += clock.ticks_due(now)
        now = clock.deadline + 0.002
    assert total == 6000


def test_the_last_corner_of_a_large_window():
    assert to_scene((1919, 1079), (560, 315), fit((560, 315), (1920, 1080))) == (559, 314)


sizes = st.tuples(st.integers(50, 3000), st.integers(50, 3000))


@given(sizes, sizes)
def test_the_mouse_is_in_the_scene_exactly_when_it_is_off_the_bars(scene, window):
    area = Rect(fit(scene, window))
    for x, y in (area.topleft, (area.right - 1, area.bottom - 1)):
        inside = to_scene((x, y), scene, fit(scene, window))
        assert 0 <= inside[0] < scene[0] and 0 <= inside[1] < scene[1]
    assert to_scene((area.x - 1, 0), scene, fit(scene, window))[0] < 0
    assert to_scene((area.right, 0), scene, fit(scene, window))[0] >= scene[0]
