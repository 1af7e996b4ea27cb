"""Word sketches: the collocates of one word, sorted by their grammatical relation to it."""
