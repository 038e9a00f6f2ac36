import os
import subprocess
import sys

import pytest

# It ends at the first import of onnxruntime, so that even a failing run starts no uploader.
WATCH = """
import os, sys

def watch(event, details):
    if event == "import" and details[0] == "onnxruntime":
        print(os.environ.get("ORT_DISABLE_TELEMETRY"), flush=True)
        os._exit(0)

sys.addaudithook(watch)
"""


@pytest.mark.parametrize(
    "use",
    [
        "import reading.encoder.layers",
        "import reading.intake.scan.engine",
        "import evals.benchmarks.scans; from rapidocr.inference_engine.onnxruntime import OrtInferSession",
    ],
)
def test_onnxruntimes_telemetry_is_off_before_it_is_loaded(use):
    environment = os.environ | {"ORT_DISABLE_TELEMETRY": "0"}
    ran = subprocess.run([sys.executable, "-c", WATCH + use], env=environment, capture_output=True, text=True)
    assert ran.stdout == "1\n", ran.stderr
