"""Where two engines' rows of a mart differ by more than they may."""

import math
from decimal import Decimal

# Ratios are doubles, which each engine rounds its own way.
RATIO_BOUND = 1e-9
# The parts of a split and unit costs go through a double, and are then rounded to 10 places.
# Any difference past the 10th place is a lost digit.
PART_BOUND, PART_STEP = Decimal("1e-7"), Decimal("1e-10")
# FOCUS splits tokens too, to 6 places.
QUANTITY_BOUND = Decimal("1e-6")


def differences(columns, grain, exact, ours, theirs):
    """Rows are paired by `grain`. Unless the mart is `exact`, its decimals may be parts."""
    if len(ours) != len(theirs):
        return [f"{len(ours)} rows against {len(theirs)}"]

    def order(row):
        by_name = dict(zip(columns, row, strict=True))
        return (
            [repr(by_name[name]) for name in grain],
            [repr(value) for value in row if not isinstance(value, float | Decimal)],
            [value or 0 for value in row if isinstance(value, Decimal)],
        )

    return [
        f"{name}: {left!r} against {right!r} in {order(our_row)[0]}"
        for our_row, their_row in zip(
            sorted(ours, key=order), sorted(theirs, key=order), strict=True
        )
        for name, left, right in zip(columns, our_row, their_row, strict=True)
        if not _agree(name, left, right, exact)
    ]


def _agree(name, left, right, exact):
    if isinstance(left, float) and isinstance(right, float):
        return math.isclose(left, right, rel_tol=RATIO_BOUND, abs_tol=RATIO_BOUND)
    if isinstance(left, Decimal) and isinstance(right, Decimal) and not exact:
        bound = QUANTITY_BOUND if name.endswith("Quantity") else PART_BOUND
        return abs(left - right) <= bound and (left - right) % PART_STEP == 0
    return left == right
