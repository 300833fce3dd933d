"""Finds the product's patterns, writes long repeats that might trip each, and tells how its time grows."""

import ast
import gc
import pkgutil
import random
import re
import time
from collections import defaultdict
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from re import _constants as codes
from re import _parser

import grounded

SHORT, LONG = 2_000, 16_000
# Eight times the text takes 8 times as long in step with it, and 64 times with its square.
MOST_GROWTH = 28
# Below this, a time says more about the clock than about the work.
MEASURABLE_SECONDS = 0.005
ALPHABET = "a1 A.\n-_\t?!,:;@#*|/\\<>[](){}\"'`=&%$+~^é中\r"
ENDINGS = ("", "\0")
_CATEGORIES = {"DIGIT": r"\d", "SPACE": r"\s", "WORD": r"\w", "NOT_DIGIT": r"\D", "NOT_SPACE": r"\S", "NOT_WORD": r"\W"}
_REPEATS = (codes.MAX_REPEAT, codes.MIN_REPEAT, codes.POSSESSIVE_REPEAT)
_ANCHORED = {"match", "fullmatch"}


def patterns():
    """Each pattern with where it is, and the method that tries it at the most places among those it is used with."""
    modules = [
        import_module(found.name)
        for found in pkgutil.walk_packages(grounded.__path__, "grounded.")
        if not re.search(r"__main__|\.evaluation\b|\.migrations|\.models\.", found.name)
    ]
    trees = {module: ast.parse(Path(module.__file__).read_text("utf-8")) for module in modules}
    found = {}
    for module, tree in trees.items():
        uses = _uses(tree)
        for name, value in vars(module).items():
            for pattern in _held_by(value):
                _note(found, pattern, f"{module.__name__}.{name}", uses[name] if pattern is value else {"search"})
        for line, method, pattern in _written_in_calls(tree, module):
            _note(found, pattern, f"{module.__name__}, line {line}", {method})
    for pattern, (place, methods) in found.items():
        for method in methods if methods <= _ANCHORED else ["findall"]:
            yield place, pattern, method


def repeats(pattern):
    """Pairs of an opening and a piece to repeat: each loop of the pattern is entered once, and over and over."""
    draw, pairs = random.Random(0), set()
    for _ in range(4):
        _sample(_parser.parse(pattern.pattern, pattern.flags), "", draw, pairs)
    return sorted(pair for pair in pairs if pair[1])


def grows_too_fast(read, opening, piece, short=SHORT, long=LONG, endings=ENDINGS):
    """Counts this thread's processor time, and takes the least of several, so that a busy machine changes nothing."""

    def seconds(length, ending):
        text = opening + piece * (length // len(piece)) + ending
        with _no_collection():
            began = time.thread_time()
            read(text)
            return time.thread_time() - began

    def too_fast(ending):
        slow = seconds(long, ending)
        return slow > MEASURABLE_SECONDS and slow > MOST_GROWTH * min(seconds(short, ending) for _ in range(2))

    return any(all(too_fast(ending) for _ in range(3)) for ending in endings)


@contextmanager
def _no_collection():
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def _note(found, pattern, place, methods):
    if isinstance(pattern.pattern, str) and methods:
        found.setdefault(pattern, (place, set()))[1].update(methods)


def _uses(tree):
    """The methods that are called on each name. One that is handed on may be searched with."""
    called = {node.value: node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
    uses = defaultdict(set)
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and called.get(node) != "pattern":
            uses[node.id].add(called.get(node, "search"))
    return uses


def _held_by(value, depth=4):
    """Looks into collections, and into the product's own objects and classes."""
    if isinstance(value, re.Pattern):
        yield value
    elif depth and isinstance(value, dict | tuple | list | set | frozenset):
        for item in (*value, *value.values()) if isinstance(value, dict) else value:
            yield from _held_by(item, depth - 1)
    elif depth and (value if isinstance(value, type) else type(value)).__module__.startswith("grounded."):
        for item in getattr(value, "__dict__", {}).values():
            yield from _held_by(item, depth - 1)


def _written_in_calls(tree, module):
    """Those in calls such as `re.sub`, unless they are built from something that only the call knows."""
    for node in ast.walk(tree):
        match node:
            case ast.Call(func=ast.Attribute(value=ast.Name(id="re"), attr=method), args=[written, *_]):
                if method in ("compile", "escape"):
                    continue
                flags = next((each.value for each in node.keywords if each.arg == "flags"), ast.Constant(0))
                try:
                    arguments = [eval(ast.unparse(each), dict(vars(module))) for each in (written, flags)]
                except NameError:
                    continue
                yield node.lineno, method, re.compile(*arguments)


def _sample(parsed, before, draw, pairs):
    """Some text that the parsed pattern could match. Adds a pair for each loop on the way."""
    text = ""
    for code, value in parsed:
        if code in _REPEATS:
            least, most, body = value
            piece = _sample(body, before + text, draw, pairs)
            if most > 100:
                pairs |= {(before + text, piece), ("", before + text + piece), ("", before + text)}
            text += piece * (least or draw.randint(0, 1))
        elif code is codes.BRANCH:
            # Some of the branches each time, since a list of words has hundreds that are alike.
            branches = draw.sample(value[1], min(len(value[1]), 6))
            text += [_sample(branch, before + text, draw, pairs) for branch in branches][-1]
        elif code is codes.SUBPATTERN or code is codes.ATOMIC_GROUP:
            text += _sample(value[-1] if code is codes.SUBPATTERN else value, before + text, draw, pairs)
        elif code in (codes.ASSERT, codes.ASSERT_NOT):
            behind = _sample(value[1], before + text, draw, pairs)
            text += behind if code is codes.ASSERT and value[0] < 0 and not text else ""
        elif code in (codes.LITERAL, codes.NOT_LITERAL, codes.ANY, codes.IN):
            text += _character(code, value, draw)
    return text


def _character(code, value, draw):
    if code is codes.LITERAL:
        return chr(value)
    named = [chr(item) for kind, item in value if kind is codes.LITERAL] if code is codes.IN else []
    named += [chr(item[0]) for kind, item in value if kind is codes.RANGE] if code is codes.IN else []
    fitting = [character for character in (*ALPHABET, *named) if _fits(code, value, character)]
    return draw.choice(fitting[:3] if draw.random() < 0.6 else fitting) if fitting else ""


def _fits(code, value, character):
    if code is codes.IN:
        return any(_fits(*item, character) for item in value) != (value[0][0] is codes.NEGATE)
    if code is codes.RANGE:
        return value[0] <= ord(character) <= value[1]
    if code is codes.CATEGORY:
        return bool(re.match(_CATEGORIES[value.name.removeprefix("CATEGORY_")], character))
    if code in (codes.LITERAL, codes.NOT_LITERAL):
        return (ord(character) == value) == (code is codes.LITERAL)
    return code is codes.ANY and character != "\n"
