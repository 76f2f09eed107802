import numpy as np
from scipy.sparse import csr_array

from inkherd.topics.learning import learners


def test_a_word_of_unlabelled_texts_takes_the_subject_of_its_company():
    # Four words, of which the labelled texts have only the first two.
    rows, answers = csr_array(np.eye(2, 4)), np.eye(2, 3, dtype=bool)
    unlabelled = csr_array([[1.0, 0, 0, 1], [0, 1, 1, 0]])
    assert not learners.log_odds(rows, answers)[2:].any()
    weights = learners.guided_log_odds([learners.log_odds], unlabelled, rows, answers)
    assert weights.argmax(axis=1).tolist() == [0, 1, 1, 0]
