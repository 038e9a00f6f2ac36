"""What a call needs to know of a question, whatever it is about."""

import hashlib
import json
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Askable(ABC):
    rules: str
    text: str

    @property
    @abstractmethod
    def schema(self) -> dict[str, Any]: ...

    @property
    @abstractmethod
    def fewest_tokens(self) -> int:
        """Of a whole reply with no reasoning before it."""

    def fingerprint(self, base_url: str, model: str) -> str:
        """Equal only where the same model would be asked the same thing about the same words."""
        asked = [base_url, model, self.rules, self.text, self.schema]
        return hashlib.sha256(json.dumps(asked).encode()).hexdigest()


def strict_object(properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}
