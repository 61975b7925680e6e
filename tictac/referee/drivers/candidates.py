"""Which statements of a script or a notebook may be its game. Nothing is run."""

import ast
from collections.abc import Sequence
from dataclasses import dataclass

from tictac.checker.loading.statements import Statement, parse

WAYS_TO_ASK = {"input", "stdin", "getpass", "mainloop", "Tk"}
LEAST_SHARE = 0.6  # of the code that the biggest candidate uses. What uses less is a trial, or an early draft.


@dataclass
class Candidate:
    game: list[Statement]
    where: str = ""  # a sentence, if that is not plain
    is_never_called: bool = False


class Outline:
    """A file's statements. `imported` are those of the learner's other files."""

    def __init__(self, statements: list[Statement], imported: list[Statement]) -> None:
        self._statements = statements
        everything = [*imported, *statements]
        self._definitions = {name: each for each in everything if each.is_definition for name in each.binds}

    def used_by(self, game: Sequence[Statement]) -> set[Statement]:
        """These, and the definitions that they lead to."""
        used, waiting = set(game), list(game)
        while waiting:
            found = {self._definitions[name] for name in _mentioned(waiting.pop()) & self._definitions.keys()} - used
            used |= found
            waiting += found
        return used

    def candidates(self, is_script: bool) -> list[Candidate]:
        """The likeliest first: a script as a whole; or the last cell that plays, or function that nothing calls."""
        statements = self._statements
        actions = [each for each in statements if not each.is_definition and not each.is_import]
        askers = list(filter(self._asks, actions))
        places = {each: place for place, each in enumerate(statements)}
        found: dict[int, Candidate] = {}
        for cell, last in {each.cell: each for each in askers}.items():
            game = [each for each in statements if each.cell == cell]
            later = statements[places[game[-1]] + 1 :]  # The next cell may print a result that this one has kept.
            game += [each for each in later[:1] if each.is_a_call and each.reads & last.binds and not self._asks(each)]
            where = "" if is_script else f"The game is in code cell {cell}."
            found[len(statements) if is_script else places[last]] = Candidate(game, where)
        called = {
            name for each in statements for name in _mentioned(each) - (each.binds if each.is_definition else set())
        }
        for name, each in self._definitions.items():
            if each in places and name not in called and _needs_no_arguments(each) and self._asks(each):
                found[places[each]] = Candidate(
                    parse([f"{name}()"]).statements, f"The referee called `{name}` itself.", True
                )
        sizes = {place: self._size(candidate) for place, candidate in found.items()}
        best = [
            found[place] for place in sorted(found, reverse=True) if sizes[place] >= max(sizes.values()) * LEAST_SHARE
        ]
        if is_script and askers[1:]:  # A notebook that was saved as a script has its trials above the game.
            game = statements[places[askers[-2]] + 1 :]
            best.append(Candidate(game, f"The game starts at line {askers[-1].node.lineno}."))
        return best or ([Candidate(statements)] if actions and is_script else [])

    def _asks(self, statement: Statement) -> bool:
        return any(_mentioned(each) & WAYS_TO_ASK for each in self.used_by([statement]))

    def _size(self, candidate: Candidate) -> int:
        played = [each for each in candidate.game if not each.is_definition]
        return sum(len(each.line_numbers) for each in self.used_by(played))


def _mentioned(statement: Statement) -> set[str]:
    attributes = {node.attr for node in ast.walk(statement.node) if isinstance(node, ast.Attribute)}
    return statement.reads | attributes


def _needs_no_arguments(statement: Statement) -> bool:
    node = statement.node
    return isinstance(node, ast.FunctionDef) and len(node.args.posonlyargs + node.args.args) == len(node.args.defaults)
