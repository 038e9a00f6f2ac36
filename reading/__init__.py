"""Bytes to pages, pages to statements, statements to readings. No Django, and no sight of the buyer's file."""

import os

# Only this stops onnxruntime's uploader and device identifier, and only if it is set before onnxruntime starts.
# Everything that loads onnxruntime is in this package or imports it first, and child processes inherit it.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
