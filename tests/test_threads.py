import threading
import time

import pytest

from onoma.threads import map_in_order


@pytest.mark.parametrize("jobs", [1, 2, 3])
def test_results_come_in_order_from_as_many_threads_as_asked(jobs):
    def work(number):
        time.sleep(0.02 if number % 3 else 0.005)
        return number, threading.get_ident()

    numbers, threads = zip(*map_in_order(work, range(30), jobs), strict=True)
    assert numbers == tuple(range(30))
    assert len(set(threads)) == jobs


@pytest.mark.parametrize("bad", range(6))
def test_an_error_comes_after_the_results_before_it(bad):
    def work(number):
        time.sleep(0.01)
        return 1 / (number - bad)

    results = []
    with pytest.raises(ZeroDivisionError):
        results.extend(map_in_order(work, range(9), 2))
    assert len(results) == bad
