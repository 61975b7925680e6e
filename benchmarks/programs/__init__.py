"""The referee, on one-line changes to right programs."""
