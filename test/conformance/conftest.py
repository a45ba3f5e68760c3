import pytest
from calling import HOSTS, check, sample

BOARDS = [*HOSTS, "uno", pytest.param("mega", marks=pytest.mark.full), pytest.param("mcs51", marks=pytest.mark.full)]


@pytest.fixture(params=BOARDS)
def board(request):
    return request.param


@pytest.fixture
def run_vectors(board, note, full):
    """Runs every case on a host and a sample on a chip, and reports the counts.

    One host also runs `small` of them on the small engine. That, and the host with 8-bit limbs, are slow, and take all
    cases only in the full run.
    """

    def run(name, cases, in_file, *, avr, mcs51, small=0):
        chosen = cases if board in HOSTS else sample(cases, mcs51 if board == "mcs51" else avr)
        if board == "native8" and not full:
            chosen = sample(cases, 4 * avr)
        check(board, chosen)
        note(
            f"{name} on {board}: {len(chosen)} run, {len(cases) - len(chosen)} not sampled, "
            f"{in_file - len(cases)} left out for their hash or size"
        )
        if small and board == "native64":
            chosen = cases if full else sample(cases, small)
            check(board, [(request | {"engine": "small"}, fields) for request, fields in chosen])
            note(f"{name} on {board}'s small engine: {len(chosen)} run, {len(cases) - len(chosen)} not sampled")

    return run
