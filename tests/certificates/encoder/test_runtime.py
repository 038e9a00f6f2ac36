from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from certificates.encoder import runtime
from certificates.encoder.tokens import tokenize
from certificates.encoder.weights import MIXED_TOGETHER, for_graph, layer_weights, mixing


@pytest.fixture
def encoder():
    loaded = runtime.adapted_encoder("statements")
    loaded.forget()
    return loaded


def passage(text):
    return tokenize("", text, [])


def test_a_passage_scores_the_same_alone_and_in_a_batch(encoder):
    rent = passage("The rent is paid monthly.")
    [alone] = encoder.scores([rent])
    encoder.forget()
    together, _ = encoder.scores([rent, passage("The landlord holds a cash deposit.")])
    assert np.allclose(alone, together, atol=0.3)


def test_a_passage_that_several_threads_ask_for_is_read_once(encoder, monkeypatch):
    real, read = runtime.run_layers, []
    monkeypatch.setattr(runtime, "run_layers", lambda layers, batch: read.extend(batch) or real(layers, batch))
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(encoder.scores, [[passage("Tenant has no option to renew.")]] * 4))
    assert len(read) == 1


def test_a_failed_reading_is_not_remembered(encoder, monkeypatch):
    def out_of_memory(layers, batch):
        raise MemoryError

    asked = passage("No rent is prepaid.")
    with monkeypatch.context() as patch, pytest.raises(MemoryError):
        patch.setattr(runtime, "run_layers", out_of_memory)
        encoder.scores([asked])
    assert len(encoder.scores([asked])[0]) == len(asked.ids)


def test_mixing_both_sides_leaves_a_product_unchanged():
    assert np.allclose(mixing() @ mixing().T, np.eye(MIXED_TOGETHER), atol=1e-6)


def test_two_byte_products_fit_in_sixteen_bits():
    matrices = [weight for weight in for_graph(layer_weights(0)).values() if weight.dtype == np.int8]
    assert len(matrices) == 4
    assert max(2 * 255 * int(np.abs(matrix).max()) for matrix in matrices) < 2**15
