import itertools
import threading

import backtracker
import chessqueens as cq
import pytest

pytest_plugins = ["pytester"]

# Up to 64 cells and beyond, the check runs in different ways.
SIDES = pytest.mark.parametrize("side", [8, 9])


def report(solver, problem=None, **options):
    with pytest.raises(AssertionError) as caught:
        cq.cross_check(solver, problem, **options)
    return str(caught.value), caught.value.__cause__


def test_every_position_is_tried_by_default():
    seen = set()
    tried = cq.cross_check(lambda cells: seen.add(tuple(cells)) or cq.completions(cells))
    assert tried == len(seen) > 118_969
    assert seen.issuperset(backtracker.positions()) and ((0, 0), (7, 7)) in seen


@SIDES
def test_a_right_solver_passes(side):
    problem, threads = cq.Problem(side), set()

    def solve(cells):
        threads.add(threading.get_ident())
        return backtracker.completions(cells, side)

    for answer, solver in [
        ("solutions", solve),
        ("solutions", lambda cells: ([column for _, column in s] for s in reversed(solve(cells)))),
        ("one", lambda cells: next(iter(solve(cells)), None)),
        ("count", lambda cells: len(solve(cells))),
    ]:
        assert cq.cross_check(solver, problem, answer=answer, sample=200, seed=3) == 200
    assert threads == {threading.get_ident()}


def test_a_long_right_answer_is_not_cut_off():
    table = cq.Problem(11).table()
    assert cq.cross_check(table.completions, table.problem, sample=3) == 3


def test_attacks_may_be_left_out():
    def trusts_its_input(cells):
        return backtracker.completions(dict(cells).items(), 6)

    assert "position: a6 b6\n" in report(trusts_its_input, cq.Problem(6))[0]
    tried = cq.cross_check(trusts_its_input, cq.Problem(6), attacks=False)
    assert tried == len(list(backtracker.positions(6)))


@SIDES
def test_the_smallest_failing_position_is_shown(side):
    def forgets_the_corner(cells):
        is_lost = (side - 1, 0) in cells and len(cells) > 2
        return backtracker.completions([] if is_lost else cells, side)

    text, cause = report(forgets_the_corner, cq.Problem(side), sample=2000)
    position = eval(text.rpartition("repeat:   solver")[2])
    assert len(position) == 3 and (side - 1, 0) in position and cause is None


@pytest.mark.parametrize(
    ("solver", "message"),
    [
        (lambda cells: cq.completions(cells)[1:], "missing:  a8 b2 c4 d1 e7 f5 g3 h6"),
        (lambda cells: cq.completions(cells)[:] * 2, "repeated: "),
        (lambda cells: [s.cells + s.cells[:1] for s in cq.completions(cells)], "named twice"),
        (lambda cells: [range(8)], "attacks"),
        (lambda cells: [[(8, 8)]], "cannot be read: [8, 8] is not on the 8x8 board"),
        (lambda cells: 92, "answer='count'"),
        (lambda cells: None, "answer='one'"),
        (lambda cells: itertools.cycle(cq.completions(cells)), "stopped after 1024 placements"),
        (lambda cells: itertools.repeat([]), "stopped after 1024 placements"),
        (lambda cells: [itertools.count()], "cannot be read"),
    ],
)
def test_the_report_names_the_fault(solver, message):
    text, _ = report(solver)
    assert "position: the empty board\n" in text and message in text


@SIDES
def test_an_exception_is_a_fault_and_its_cause(side):
    def solver(cells):
        yield from backtracker.completions(cells, side)
        if (0, 2) in cells:
            raise KeyError(len(cells))

    text, cause = report(solver, cq.Problem(side), sample=500)
    assert f"position: c{side}\n" in text and "it raised KeyError: 1" in text
    assert cause.args == (1,) and cause.__traceback__.tb_frame.f_code is solver.__code__


@SIDES
@pytest.mark.parametrize("kind", [KeyboardInterrupt, SystemExit])
def test_an_interruption_passes_through(side, kind):
    def solver(cells):
        raise kind

    with pytest.raises(kind):
        cq.cross_check(solver, cq.Problem(side), sample=10)


def test_pytest_points_at_the_users_test(pytester):
    pytester.makepyfile(
        test_mine="""
        import chessqueens as cq

        def test_my_solver():
            cq.cross_check(lambda cells: cq.completions(cells[:1]))
        """
    )
    result = pytester.runpytest()
    result.stdout.fnmatch_lines(["E *position: a8 c7", "test_mine.py:4: AssertionError"])
    result.stdout.no_fnmatch_line("*_check.py*")
