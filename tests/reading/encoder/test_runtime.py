import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from reading.encoder import runtime
from reading.encoder.tokens import tokenize
from reading.encoder.weights import MIXED_TOGETHER, exact_product, for_graph, layer_weights, mixing


@pytest.fixture
def encoder():
    loaded = runtime.adapted_encoder("claims")
    loaded.forget()
    return loaded


def passage(text):
    return tokenize("", text, [])


def test_a_passage_scores_the_same_alone_and_in_a_batch(encoder):
    rent = passage("The rent is paid monthly.")
    [alone] = encoder.scores([rent])
    encoder.forget()
    others = [passage(f"The landlord holds {words} deposit.") for words in ("no", "a cash", "a very large cash")]
    together, *_ = encoder.scores([rent, *others, passage("The rent is paid late.")])
    assert np.array_equal(alone, together)


def test_a_product_of_weights_does_not_depend_on_the_order_of_its_sums():
    chance = np.random.default_rng(0)
    left, right = (chance.normal(size=shape).astype(np.float32) for shape in ((64, 768), (768, 64)))
    order = chance.permutation(768)
    assert np.array_equal(exact_product(left, right), exact_product(left[:, order], right[order]))
    assert np.allclose(exact_product(left, right), left @ right, atol=1e-3)


def test_scores_do_not_depend_on_the_number_of_threads():
    script = """if True:
        import hashlib
        from reading.encoder import runtime, tokens
        passages = [tokens.tokenize("", "The rent is paid. " * times, []) for times in range(1, 6)]
        print(hashlib.sha256(b"".join(map(bytes, runtime.adapted_encoder("remarks").scores(passages)))).hexdigest())
    """
    one, two = (
        subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"OMP_NUM_THREADS": threads})
        for threads in "12"
    )
    assert one == two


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
