"""The exception list as a report, in CSV, XLSX and PDF. No database: a Report holds all that is printed."""
