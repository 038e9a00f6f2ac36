"""A form that is sent twice has one effect, whether by a double click, a reload or Back."""
