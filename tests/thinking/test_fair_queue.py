from games.thinking.fair_queue import HEAD_START, LEAST_EFFORT, FairQueue, Job


def line_of(width, *names):
    """A name is its owner's letter and a number. One that ends in ! is quick."""
    queue = FairQueue(width)
    for name in names:
        add(queue, name)
    return queue


def add(queue, name):
    queue.add(Job(name, name.rstrip("!")[:-1], list, quick=name.endswith("!")))


def served(queue):
    order = []
    while job := queue.take():
        order.append(job.key)
        queue.finish(job)
    return order


def test_owners_are_served_in_turn():
    assert served(line_of(1, "a1", "a2", "a3", "b1", "b2", "c1")) == [
        *("a1", "b1", "c1"),
        *("a2", "b2"),
        "a3",
    ]


def test_one_owner_never_fills_the_lane():
    queue = line_of(2, "a1", "a2", "a3!")
    assert (queue.take().key, queue.take()) == ("a3!", None)
    add(queue, "b1")
    assert queue.take().key == "b1"


def test_a_quick_job_goes_first_and_has_room_in_a_full_lane():
    assert served(line_of(1, "a1", "b1", "c1!")) == ["c1!", "a1", "b1"]
    queue = line_of(1, "a1", "b1")
    assert (queue.take().key, queue.take()) == ("a1", None)
    add(queue, "c1!")
    add(queue, "d1!")
    assert (queue.take().key, queue.take()) == ("c1!", None)


def test_quick_jobs_starve_nobody():
    queue = line_of(1, "a1", *(f"b{number}0!" for number in range(3 * HEAD_START)))
    assert served(queue).index("a1") <= HEAD_START


def test_a_twin_is_dropped_until_the_first_is_done():
    queue = line_of(2, "a1", "a1")
    job = queue.take()
    add(queue, "a1")
    queue.finish(job)
    assert len(queue) == 0
    add(queue, "a1")
    assert served(queue) == ["a1"]


def test_only_other_peoples_waiting_cuts_the_effort():
    queue = line_of(1, "a1", "a2", "a3", "q1!")
    queue.finish(queue.take())
    queue.take()
    assert queue.effort() == 1
    add(queue, "b1")
    assert queue.effort() == 0.5
    for number in range(100):
        add(queue, f"c{number}0")
    assert queue.effort() == LEAST_EFFORT
