from games.thinking.line import HEAD_START, LEAST_EFFORT, Job, Line


def line_of(width, *names):
    """A name is its owner's letter and a number. One that ends in ! is quick."""
    line = Line(width)
    for name in names:
        add(line, name)
    return line


def add(line, name):
    line.add(Job(name, name.rstrip("!")[:-1], list, quick=name.endswith("!")))


def served(line):
    order = []
    while job := line.take():
        order.append(job.key)
        line.finish(job)
    return order


def test_owners_are_served_in_turn():
    assert served(line_of(1, "a1", "a2", "a3", "b1", "b2", "c1")) == [
        *("a1", "b1", "c1"),
        *("a2", "b2"),
        "a3",
    ]


def test_one_owner_never_fills_the_lane():
    line = line_of(2, "a1", "a2", "a3!")
    assert (line.take().key, line.take()) == ("a3!", None)
    add(line, "b1")
    assert line.take().key == "b1"


def test_a_quick_job_goes_first_and_has_room_in_a_full_lane():
    assert served(line_of(1, "a1", "b1", "c1!")) == ["c1!", "a1", "b1"]
    line = line_of(1, "a1", "b1")
    assert (line.take().key, line.take()) == ("a1", None)
    add(line, "c1!")
    add(line, "d1!")
    assert (line.take().key, line.take()) == ("c1!", None)


def test_quick_jobs_starve_nobody():
    line = line_of(1, "a1", *(f"b{number}0!" for number in range(3 * HEAD_START)))
    assert served(line).index("a1") <= HEAD_START


def test_a_twin_is_dropped_until_the_first_is_done():
    line = line_of(2, "a1", "a1")
    job = line.take()
    add(line, "a1")
    line.finish(job)
    assert len(line) == 0
    add(line, "a1")
    assert served(line) == ["a1"]


def test_only_other_peoples_waiting_cuts_the_effort():
    line = line_of(1, "a1", "a2", "a3", "q1!")
    line.finish(line.take())
    line.take()
    assert line.effort() == 1
    add(line, "b1")
    assert line.effort() == 0.5
    for number in range(100):
        add(line, f"c{number}0")
    assert line.effort() == LEAST_EFFORT
