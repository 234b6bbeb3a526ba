"""Each row's sum of Kendall's kernel against the others, in O(N log N) array operations."""

import numpy as np

from ..formulas import Array

MAX_ROWS = 2**31
_LOW = (1 << 32) - 1


def _dense_ranks(column: Array) -> tuple[Array, Array]:
    """The rank of each value among the distinct ones, and how often each of those occurs."""
    order = np.argsort(column)
    ordered = column[order]
    ascending = np.concatenate([[0], np.cumsum(ordered[1:] != ordered[:-1])])
    ranks = np.empty_like(ascending)
    ranks[order] = ascending
    return ranks, np.bincount(ascending)


def earlier_and_smaller(permutation: Array) -> Array:
    """For each value of a permutation of 0, ..., N - 1, how many smaller ones precede it.

    A stable partition on each bit, from the top, keeps values with equal higher bits adjacent and
    in their original order. A value with the bit set passes just the smaller ones of its block.
    """
    size = len(permutation)
    padded = 1 << (size - 1).bit_length()
    # The count rides in the high half of each word. Padding comes last, so it is never counted.
    words = np.concatenate([permutation, np.arange(size, padded)])
    spare, index = np.empty_like(words), np.arange(padded // 2)
    zeros, ones = slice(padded // 2), slice(padded // 2, None)
    half = padded // 2
    while half:
        is_set = (words & half).astype(bool)
        places = np.flatnonzero(is_set)
        words.take(np.flatnonzero(~is_set), out=spare[zeros], mode="clip")
        words.take(places, out=spare[ones], mode="clip")
        # Of the places before the i-th set bit, i are set, and each earlier block has `half` clear.
        places -= index
        places -= index & -half
        places <<= 32
        spare[ones] += places
        words, spare, half = spare, words, half // 2
    spare[words & _LOW] = words >> 32
    return spare[:size]


def _sums_from_table(counts: Array) -> Array:
    """`concordance_sums`, from the table that counts each pair of ranks."""
    signed = counts
    for axis in (0, 1):
        signed = 2 * signed.cumsum(axis) - signed - signed.sum(axis, keepdims=True)
    return np.repeat(signed.ravel().astype(float), counts.ravel())


def concordance_sums(first: Array, second: Array) -> Array:
    """For each row, its concordant minus its discordant pairs, in the order of the sorted rows."""
    size = len(first)
    if size > MAX_ROWS:
        raise ValueError(f"Kendall's τₐ takes at most {MAX_ROWS} rows; got {size}")
    (first, first_counts), (second, second_counts) = _dense_ranks(first), _dense_ranks(second)
    height, width = len(first_counts), len(second_counts)
    if height * width <= 4 * size:
        counts = np.bincount(first * width + second, minlength=height * width)
        return _sums_from_table(counts.reshape(height, width))
    pairs = np.sort(first << 32 | second)
    first, second, position = pairs >> 32, pairs & _LOW, np.arange(size)
    by_second = np.sort(second << 32 | position) & _LOW
    rank = np.empty_like(position)
    rank[by_second] = position
    # Breaking ties in each column by the other makes every tied pair look concordant.
    concordant = 2 * earlier_and_smaller(by_second) + (size - 1 - position - rank)
    runs = np.diff(np.flatnonzero(pairs[1:] != pairs[:-1]), prepend=-1, append=size - 1)
    tied = first_counts[first] + second_counts[second] - np.repeat(runs, runs) - 1
    return np.asarray(2 * concordant - (size - 1) - tied, float)
