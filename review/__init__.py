"""Where the team works: screens, annotations, exports and the API."""
