"""Each case runs in a fresh interpreter: a test runner has threads, and so would not fork."""

import subprocess
import sys
import textwrap

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")

PREAMBLE = """
import os, threading
from remnic_ci.core.second_process import side_by_side
os.sched_getaffinity = lambda pid: {0, 1}
HERE = os.getpid()
def place():
    return "here" if os.getpid() == HERE else "in the copy"
"""


def printed_by(script):
    command = [sys.executable, "-c", PREAMBLE + textwrap.dedent(script)]
    done = subprocess.run(command, capture_output=True, text=True, check=True, timeout=60)
    assert done.stderr == ""
    return done.stdout.strip()


def test_the_second_job_runs_in_a_copy():
    assert printed_by("print(side_by_side(place, place))") == "('here', 'in the copy')"


def test_beside_a_thread_there_is_no_copy():
    script = """
        threading.Thread(target=threading.Event().wait, daemon=True).start()
        print(side_by_side(place, place))
    """
    assert printed_by(script) == "('here', 'here')"


def test_with_one_processor_there_is_no_copy():
    script = """
        os.sched_getaffinity = lambda pid: {0}
        print(side_by_side(place, place))
    """
    assert printed_by(script) == "('here', 'here')"


def test_a_system_that_refuses_to_fork_still_gets_both_results():
    script = """
        def refuse():
            raise BlockingIOError
        os.fork = refuse
        print(side_by_side(place, place))
    """
    assert printed_by(script) == "('here', 'here')"


def test_the_job_of_a_copy_that_dies_is_done_here():
    script = """
        def die_in_the_copy():
            if os.getpid() != HERE:
                os._exit(1)
            return place()
        print(side_by_side(place, die_in_the_copy))
    """
    assert printed_by(script) == "('here', 'here')"


def test_an_error_of_the_second_job_is_raised_here():
    script = """
        def fail():
            raise ValueError(place())
        try:
            side_by_side(place, fail)
        except ValueError as error:
            print(error)
    """
    assert printed_by(script) == "here"


def test_an_error_of_the_first_job_ends_the_copy():
    script = """
        import multiprocessing
        try:
            side_by_side(lambda: 1 / 0, threading.Event().wait)
        except ZeroDivisionError:
            print(multiprocessing.active_children())
    """
    assert printed_by(script) == "[]"
