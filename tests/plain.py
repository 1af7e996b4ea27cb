"""Slow and obviously right versions of what the product does, and small helpers."""

from collections import Counter
from itertools import pairwise
from pathlib import Path

import pyarrow as pa
from mpmath import mp, mpf

ROOT = Path(__file__).resolve().parents[1]
mp.dps = 60


def cell_table(*rows):
    """An input of `rank`, with the items r0, r1 and so on."""
    columns = dict(zip(("O11", "O12", "O21", "O22"), zip(*rows, strict=True), strict=True))
    return pa.table({"item": [f"r{i}" for i in range(len(rows))], **columns})


def column(table, name):
    return table[name].to_pylist()


def by(table, *labels):
    """The rows by their label, or by the tuple of their labels."""
    keys = column(table, labels[0])
    if len(labels) > 1:
        keys = zip(*(column(table, label) for label in labels), strict=True)
    return dict(zip(keys, table.to_pylist(), strict=True))


def pairs(runs):
    return Counter(pair for run in runs for pair in pairwise(run))


def signatures(pair_counts):
    f1, f2 = Counter(), Counter()
    for (first, second), f in pair_counts.items():
        f1[first] += f
        f2[second] += f
    return {(a, b): (f, f1[a], f2[b], pair_counts.total()) for (a, b), f in pair_counts.items()}


def signatures_in(table, labels=("w1", "w2")):
    return {key: (r["f"], r["f1"], r["f2"], r["N"]) for key, r in by(table, *labels).items()}


def near(sentences, group, window, least):
    frequency = Counter(word for sentence in sentences for word in sentence)
    counts = Counter()
    for sentence in sentences:
        kept = [word for word in sentence if frequency[word] >= least]
        for i, word in enumerate(kept):
            if word in group:
                counts.update(kept[max(i - window, 0) : i] + kept[i + 1 : i + window + 1])
    return counts


def exact_scores(*cells):
    """The textbook formulas in 60 digits, for a table without zeros."""
    o11, o12, o21, o22 = map(mpf, cells)
    r1, r2, c1, c2, n = o11 + o12, o21 + o22, o11 + o21, o12 + o22, o11 + o12 + o21 + o22
    observed = (o11, o12, o21, o22)
    expected = e11, *_ = (r1 * c1 / n, r1 * c2 / n, r2 * c1 / n, r2 * c2 / n)
    both = list(zip(observed, expected, strict=True))
    sign = mp.sign(o11 * o22 - o12 * o21)
    terms = [o * mp.log(o / e) for o, e in both]
    llr, pmi, risk = 2 * sign * sum(terms), mp.log(o11 / e11, 2), o11 / r1 / (o21 / r2)
    prior_odds = mp.log((o11 + c1) / (o12 + c2)) - mp.log((o21 + c1) / (o22 + c2))
    return {
        "frequency": o11,
        "lift": o11 / e11,
        "pmi": pmi,
        "npmi": pmi / -mp.log(o11 / n, 2),
        "ppmi": max(pmi, 0),
        "mi2": mp.log(o11**2 / e11, 2),
        "mi3": mp.log(o11**3 / e11, 2),
        "lmi": o11 * pmi,
        "mutual_information": llr / (2 * n * mp.log(2)),
        "llr": llr,
        "llr_2term": 2 * sign * (terms[0] + terms[2]),
        "llr_williams": llr / (1 + (n / r1 + n / r2 - 1) * (n / c1 + n / c2 - 1) / (6 * n)),
        "simple_ll": 2 * sign * (terms[0] - (o11 - e11)),
        "poisson_stirling": terms[0] - o11,
        "t_score": (o11 - e11) / mp.sqrt(o11),
        "z_score": (o11 - e11) / mp.sqrt(e11),
        "chi2": sign * sum((o - e) ** 2 / e for o, e in both),
        "chi2_yates": sign * sum(max(abs(o - e) - 0.5, 0) ** 2 / e for o, e in both),
        "weighted_log_odds": prior_odds / mp.sqrt(1 / (o11 + c1) + 1 / (o21 + c1)),
        "odds_ratio": o11 * o22 / (o12 * o21),
        "log_odds": mp.log(o11 * o22 / (o12 * o21)),
        "relative_risk": risk,
        "prr": risk,
        "log_ratio": mp.log(risk, 2),
        "bias": mp.log(risk),
        "percent_diff": 100 * (risk - 1),
        "simple_maths": (10**6 * o11 / r1 + 1) / (10**6 * o21 / r2 + 1),
        "delta_p": o11 / r1 - o21 / r2,
        "delta_p_reverse": o11 / c1 - o12 / c2,
        "phi": (o11 * o22 - o12 * o21) / mp.sqrt(r1 * r2 * c1 * c2),
        "dice": 2 * o11 / (r1 + c1),
        "log_dice": 14 + mp.log(2 * o11 / (r1 + c1), 2),
        "jaccard": o11 / (o11 + o12 + o21),
        "cosine": o11 / mp.sqrt(r1 * c1),
        "min_sensitivity": min(o11 / r1, o11 / c1),
    }


def exact_log_fisher(a, b, c, d):
    """ln P(the joint count is at least a), by summing whichever tail falls."""

    def falling_tail(a, b, c, d):
        above = sum(mp.loggamma(x + 1) for x in (a + b, c + d, a + c, b + d))
        below = sum(mp.loggamma(x + 1) for x in (a, b, c, d, a + b + c + d))
        total, term = 0, 10**40  # In fixed point, which is quicker than mpmath.
        while term > 10**20:
            total += term
            term = term * b * c // ((a + 1) * (d + 1))
            a, b, c, d = a + 1, b - 1, c - 1, d + 1
        return mp.exp(above - below) * total / 10**40

    if a * d > b * c:
        return mp.log(falling_tail(a, b, c, d))
    return mp.log1p(-falling_tail(b + 1, a - 1, d - 1, c + 1)) if a and d else mpf(0)
