"""OCR: a picture of a page becomes words and rules. docs/pdf.md gives its limits."""
