"""What the screens, the exports and the API read. All of it comes from one `Ledger`, so they cannot differ."""
