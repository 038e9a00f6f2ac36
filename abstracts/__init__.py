"""The buyer's side: the file that each certificate is read against."""
