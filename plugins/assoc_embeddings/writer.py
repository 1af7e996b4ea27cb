"""Writes vectors in word2vec's formats."""

from typing import BinaryIO

import pyarrow as pa

from assocmeasures.base import to_numpy


def write_vectors(vectors: pa.Table, file: BinaryIO, name: str) -> None:
    """A result of `train_vectors`: as text, or as binary if the file's name ends in .bin."""
    size = vectors["vector"].type.list_size
    is_binary = name.lower().endswith(".bin")
    numbers = b" ".join([b"%.9g"] * size)  # Nine digits give back any 32-bit float.
    file.write(b"%d %d\n" % (len(vectors), size))
    for word, vector in zip(vectors["word"].to_pylist(), vectors["vector"], strict=True):
        row = to_numpy(vector.values)
        data = row.astype("<f4").tobytes() if is_binary else numbers % tuple(row.tolist())
        file.write(b"%b %b\n" % (word.encode(), data))
