"""Numbers as they are shown: never 0 or 100 unless exact, and never on the wrong side of a target."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from reportgen.compute.stats.intervals import SLACK
from reportgen.result.values import Estimate

DASH = "–"
EXACT = 1e-13  # what floating point leaves of an exact 0 or 1
LARGEST_BASE = 100_000  # past this, the counts themselves read better
FINEST = 1e-5  # closer than this to 0 or 1 is shown as "<0.001" or ">99.999"


def _rounded(value: float, places: int = 0) -> float:
    """Halves go up, as readers expect."""
    return float(math.floor(value * 10**places + 0.5 + 1e-9) / 10**places)


def _is_honest(shown: float, share: float, target: float | None) -> bool:
    return (
        (shown <= 0) == (share <= EXACT)
        and (shown >= 1) == (share >= 1 - EXACT)
        and (target is None or (shown >= target - SLACK) == (share >= target - SLACK))
    )


def out_of(share: float, target: float | None = None, places: int = 0, base: int = 100) -> str:
    """A share of `base`, with as many more places as it takes not to mislead."""
    if base == 100 and EXACT < min(share, 1 - share) < FINEST and not FINEST > 1 - (target or 0) > 0:
        return "<0.001" if share < 0.5 else ">99.999"
    if min(share, 1 - share) <= EXACT:
        places = 0
    while places < 10 and not _is_honest(_rounded(share * base, places) / base, share, target):
        places += 1
    return f"{_rounded(share * base, places):,.{places}f}"


def percent(share: float | None, target: float | None = None, places: int = 0) -> str:
    """A share in percent, or a dash if it is undefined."""
    return DASH if share is None else f"{out_of(share, target, places)}%"


def stated(share: float) -> str:
    """A target or a floor, as the config gave it."""
    return f"{100 * share:.10g}%"


def limits(
    rate: Estimate, target: float | None = None, places: int = 0, base: int = 100
) -> tuple[str, str] | None:
    """An interval's ends, unless they are too close to be worth showing."""
    if rate.low is None or rate.high is None:
        return None
    for shown_places in (places, places + 1):
        low, high = (out_of(end, target, shown_places, base) for end in (rate.low, rate.high))
        if low != high and low[0] not in "<>" and high[0] not in "<>":
            return low, high
    return None


def points(change: float, limit: float | None = None) -> str:
    """The size of a change, which reads as over `limit` only if it is."""
    shown = out_of(min(abs(change), 1), None if limit is None else limit + 2 * SLACK, places=1)
    return shown.removesuffix(".0")


def signed(change: float | None) -> str:
    """A change in points, with its sign."""
    if change is None:
        return DASH
    return (
        "0" if abs(change) <= EXACT else ("+" if change > 0 else "−") + out_of(min(abs(change), 1), places=1)
    )


def decimal(value: float | None, floor: float | None = None) -> str:
    """A coefficient such as kappa."""
    if value is None:
        return DASH
    places = 3
    while places < 10 and not _is_honest(_rounded(abs(value), places), abs(value), floor):
        places += 1
    return f"{'−' * (value < -EXACT)}{_rounded(abs(value), places):.{places}f}"


def count(items: float | None, estimated: bool = False) -> str:
    """A whole number, with ≈ if it is estimated."""
    return DASH if items is None else f"{'≈' * (estimated and items > 0)}{_rounded(items):,.0f}"


def roughly(items: int) -> int:
    """Up to two significant digits."""
    step = 10 ** max(0, len(str(items)) - 2)
    return int(-(-items // step) * step)


def amount(value: float) -> str:
    """A cost, without its unit."""
    if 0 < value < 0.1:
        return f"{value:.{1 - math.floor(math.log10(value))}f}".rstrip("0")
    return f"{value:,.0f}" if value >= 100 else f"{value:.2f}".removesuffix(".00")


def as_shown(value: float) -> float:
    """A cost, as `amount` rounds it."""
    return float(amount(value).replace(",", ""))


def amounts(parts: Sequence[float]) -> list[float]:
    """Costs, rounded so that they add up to their sum as that is shown."""
    total = as_shown(sum(parts))
    steps = 1 if total >= 100 else 100
    return [part / steps for part in apportioned(parts, round(total * steps))]


def cut_off(at: float) -> str:
    """In full, as YAML reads it back."""
    return repr(at).removesuffix(".0")


def apportioned(amounts: Sequence[float], total: int) -> list[int]:
    """Whole parts of `total` in these proportions. The largest remainders are the ones rounded up."""
    exact = [amount * total / (sum(amounts) or 1) for amount in amounts]
    parts = [int(part + 1e-9) for part in exact]
    for n in sorted(range(len(parts)), key=lambda n: parts[n] - exact[n])[: total - sum(parts)]:
        parts[n] += 1
    return parts


def base_for(share: float) -> int:
    """100; or 1,000 and more for a share that is rare."""
    base = 100
    while EXACT < share < 2 / base:
        base *= 10
    return base


@dataclass(frozen=True)
class Split:
    """Whole parts that add up to `base`. When `counted`, they are the items themselves."""

    base: int
    parts: tuple[int, ...]
    counted: bool


def split(shares: Sequence[float], items: float | None = None, target: float | None = None) -> Split:
    """Out of 100; or of 1,000 and more, when a part would vanish or the first would cross its target."""
    base = 100
    while True:
        if items is not None and (items < base or base > LARGEST_BASE):
            return Split(int(items), tuple(round(share * items) for share in shares), True)
        parts = [int(_rounded(shares[0] * base)), *(int(share * base + 1e-9) for share in shares[1:])]
        by_remainder = sorted(range(1, len(parts)), key=lambda n: parts[n] - shares[n] * base)
        for n in by_remainder[: max(0, base - sum(parts))]:
            parts[n] += 1
        is_honest = _is_honest(parts[0] / base, shares[0], target) and all(
            (part > 0) == (share > EXACT) for part, share in zip(parts, shares, strict=True)
        )
        if (is_honest and sum(parts) == base) or base >= 10**15:
            return Split(base, tuple(parts), False)
        base *= 10


def exactly(printed: str) -> Decimal:
    """The number that a reader sees in a printed figure."""
    return Decimal(printed.lstrip("<>"))


@dataclass(frozen=True)
class Parts:
    """As a Split, but a part may have a decimal place."""

    base: int
    parts: tuple[Decimal, ...]
    counted: bool


def rate_and_rest(rate: float, rest: Sequence[float], items: float | None, target: float) -> Parts:
    """A rate, and what it leaves shared in these proportions: out of 100, unless either side would vanish.

    A rate that would cross its target takes a decimal place, and a slight part of the rest comes to 0.
    """
    whole = split([rate, 1 - rate], items)
    first = Decimal(
        whole.parts[0] if whole.counted else out_of(rate, target, base=whole.base).replace(",", "")
    )
    steps = 10 ** len(str(first).partition(".")[2])
    others = apportioned(rest, int((whole.base - first) * steps))
    return Parts(whole.base, (first, *(Decimal(part) / steps for part in others)), whole.counted)
