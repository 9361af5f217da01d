"""How much work an exact answer may take. It is counted, so every machine gives the same answer."""

# A unit of work is one operation on one case: a twentieth of a microsecond or so.
WORK = 40_000_000
# The most cases that are held at once, which bounds the memory.
CASES = 500_000


class OverBudget(Exception):
    """The exact answer costs more than the budget."""


class Budget:
    def __init__(self, work: int = WORK) -> None:
        self.left = work

    def grant(self, work: int) -> None:
        self.left += work

    def spend(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            raise OverBudget

    def hold(self, cases: int, work_each: int) -> None:
        if cases > CASES:
            raise OverBudget
        self.spend(cases * work_each)
