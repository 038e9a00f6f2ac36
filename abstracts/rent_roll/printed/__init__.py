"""A rent roll that was printed: the positioned words of a PDF or a scan, as a sheet.

pages -> lines of phrases -> tables that run over pages -> bands under headings -> rows, with wrapped cells joined
"""
