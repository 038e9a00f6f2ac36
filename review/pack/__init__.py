"""The sealed pack: one ZIP that anyone can verify offline. Every later release must verify what this one seals."""
