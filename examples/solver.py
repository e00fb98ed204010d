"""Completes eight queens, with one bug. `queens judge -- python3 examples/solver.py` finds it."""


def extend(files: list[int], given: dict[int, int]) -> None:
    rank = len(files) + 1
    if rank > 8:
        print(*(f"{'abcdefgh'[f]}{r}" for r, f in enumerate(files, 1)))
    for file in [given[rank]] if rank in given else range(8):
        if all(abs(file - f) not in (0, rank - r) for r, f in enumerate(files, 1)):
            extend([*files, file], given)


extend([], {int(name[1]): ord(name[0]) - ord("a") for name in input().split()})
