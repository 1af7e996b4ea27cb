"""Says in plain words what a row of a bias table means."""

import math


def _times(logarithm: float) -> str:
    ratio = math.exp(min(logarithm, 700))
    if ratio >= 1.5:
        return f"{ratio:,.0f}" if ratio >= 10 else f"{ratio:.1f}"
    return f"{ratio:.2f}" if ratio >= 0.1 else f"{ratio:.2g}"


def explain(
    word: str,
    bias: float,
    interval: tuple[float, float] | None,
    confidence: float,
    groups: tuple[str, str] = ("A", "B"),
) -> str:
    """Given the bias and the ends of its interval as natural logarithms."""
    nearer, other = groups if bias >= 0 else groups[::-1]
    if math.isinf(bias):
        return f"{word} occurs near {nearer} and never near {other}."
    start = f"{word} is {_times(abs(bias))} times as likely near {nearer} as near {other}"
    if interval is None:
        return f"{start}."
    low, high = interval if bias >= 0 else (-interval[1], -interval[0])
    ends = f"{_times(low)} or more" if math.isinf(high) else f"{_times(low)} to {_times(high)}"
    doubt = ", so chance could explain it" if low <= 0 else ""
    return f"{start} ({100 * confidence:g}% interval {ends}){doubt}."
