"""What each lesson asks: a folder a lesson, in the order of the course. docs/extending.md says how to add to it.

In a folder, `__init__.py` has the title, and each `ex` file has one exercise, with its hints and known mistakes.
A lesson imports only `authoring`, `game` and other lessons. Further answers, for the tests, are in tests/answers.
"""
