import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from inkherd.duplicates import SIZE, signatures


@given(st.lists(st.lists(st.integers(0, 2**64 - 1), min_size=1, max_size=8), max_size=5), st.sampled_from([1, 5000]))
def test_a_signature_does_not_depend_on_the_texts_beside_it(terms, length):
    texts = [*(np.array(hashes, np.uint64) for hashes in terms), np.arange(length, dtype=np.uint64)]
    together = signatures(texts)
    assert together == [signatures([text])[0] for text in texts]
    assert {len(signature) for signature in together} == {2 * SIZE}
