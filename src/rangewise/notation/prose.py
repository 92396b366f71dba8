"""The grammar of prose, the way strategy articles write ranges: `A-A (25%), K-J suited (K♣J♣ 20%), [A-Q] - 75%`."""

import re
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import islice

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken

from rangewise.cards.games import Game
from rangewise.errors import LimitError
from rangewise.limits import MAX_DEPTH, MAX_TERMS
from rangewise.notation import tree
from rangewise.notation.advice.notes import shortened
from rangewise.notation.hand_sets import layout_for
from rangewise.notation.parsing import range_tree
from rangewise.notation.source import ReadContext, SourceError
from rangewise.notation.tree import Expression, Weighted
from rangewise.notation.weighing import Selector

_SEPARATOR = r"[,;](?:\s*(?:and|or)\b)?|\b(?:and|or)\b"
_GRAMMAR = r"""
start:     _entries "."?
_entries:  _entry (_SEPARATOR _entry)* _SEPARATOR?
_entry:    hand | group
hand:      HAND [SHAPE] [share] exceptions*
group:     (OPEN_LIST _entries "]" | OPEN_BRACE _entries "}") [share]
?share:    "(" PERCENT ")" | "-" PERCENT
exceptions: "(" exception (_SEPARATOR exception)* ")"
exception: HAND [SHAPE] (_SEPARATOR HAND [SHAPE])* "-"? PERCENT

_SEPARATOR.3: /BETWEEN/i
SHAPE.3:   /(suited|off[ -]?suit(ed)?|unsuited|double[ -]?suited)\b/i
PERCENT.2: /([0-9]{1,20}(\.[0-9]{1,40})?|\.[0-9]{1,40})\s*%/
HAND:      /CARD((\s*-\s*|\s+)?(?![0-9.]{1,62}\s*%|and\b)CARD){0,11}\+?(?![a-z0-9])/i
OPEN_LIST: "["
OPEN_BRACE: "{"
%ignore /\s+/
""".replace("CARD", "(10|[2-9TJQKAX*])[cdhso]?").replace("BETWEEN", _SEPARATOR)

_SINGLE_CARD = re.compile(r"(10|[2-9TJQKAX*])[CDHSO]?\+?", re.IGNORECASE)
_BETWEEN_HANDS = re.compile(rf"{_SEPARATOR}|\((?![0-9. ]{{1,64}}%)", re.IGNORECASE)
_ADVICE = "Prose looks like A-A (25%), K-J suited (KcJc 20%), [A-Q, 9c8c] - 75%."


def prose_tree(context: ReadContext) -> Expression:
    text = context.text
    _check_limits(text)
    try:
        syntax = _parser().parse(text)
    except UnexpectedInput as error:
        raise _unexpected(text, error) from None
    return _ProseBuilder(context).entry(syntax)


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", propagate_positions=True)


class _ProseBuilder:
    def __init__(self, context: ReadContext) -> None:
        self._context = context
        layout = layout_for(context.game.hole_cards, context.game.lowest_rank)
        self._selector = Selector(replace(context, strict=True), layout)  # strict, so that it adds no notes

    def entry(self, syntax: Tree[Token]) -> Expression:
        start, end = syntax.meta.start_pos, syntax.meta.end_pos
        inner = [child for child in syntax.children if isinstance(child, Tree)]
        share = _frequency(next((child for child in _tokens(syntax) if child.type == "PERCENT"), None))
        if syntax.data == "hand":
            (hands,) = self._hands(syntax)
            return self._with_exceptions(hands, share, [exception for group in inner for exception in group.children])
        return _shared(tree.union([self.entry(child) for child in inner], start, end), share)

    def _with_exceptions(
        self, hands: Expression, share: float | None, exceptions: list[Token | Tree[Token]]
    ) -> Expression:
        terms, excepted = [], []
        for exception in exceptions:
            assert isinstance(exception, Tree)
            for combos in self._hands(exception):
                within = replace(tree.chain([hands, combos], []), start=combos.start)
                if not len(self._selector.any_of([within]).rows):
                    problem = "these combos are not among the hands that they follow"
                    raise SourceError(problem, combos.start, combos.end, "Make them an entry of their own.")
                terms.append(_shared(within, _frequency(_tokens(exception)[-1])))
                excepted.append(combos)
        if not excepted:
            return _shared(hands, share)
        rest = tree.chain([hands], excepted)
        if len(self._selector.any_of([rest]).rows):
            terms.append(_shared(rest, share))
        return tree.union(terms, hands.start, rest.end)

    def _hands(self, syntax: Tree[Token]) -> list[Expression]:
        tokens = _tokens(syntax)
        return [
            self._hand(token, following if following is not None and following.type == "SHAPE" else None)
            for token, following in zip(tokens, [*tokens[1:], None], strict=True)
            if token.type == "HAND"
        ]

    def _hand(self, hand: Token, shape: Token | None) -> Expression:
        start, end = hand.start_pos or 0, (shape or hand).end_pos or 0
        try:
            node = range_tree(replace(self._context, text=_as_auto(hand, shape or "", self._context.game)))
            terms = node.terms if isinstance(node, tree.Union) else (node,)
            if len(terms) > 1 or (isinstance(node, tree.KnownHands) and len(node.hands) > 1):
                raise SourceError("in prose, hands need commas between them", start, end, _ADVICE)
        except SourceError as fault:
            raise SourceError(fault.problem, start, end, fault.suggestion) from None
        return _moved(terms[0], start, end)


def _as_auto(hand: str, shape: str, game: Game) -> str:
    """The same hands in `auto` notation."""
    ends = re.split(r"\s*-\s*", " ".join(hand.split()))
    if all(_SINGLE_CARD.fullmatch(end) for end in ends):  # dashes between single cards make a hand, and no span
        ends = ["".join(ends)]
    kind = shape[:1].lower().replace("u", "o")
    if kind and (kind == "d") == (game.hole_cards == 2):
        advice = "Say which suits in auto notation, as in AxKx or AA$ds."
        raise SourceError(f"{str(shape)!r} does not describe a hand in {game.title}", 0, 0, advice)
    if game.hole_cards == 2 and kind and all(re.fullmatch(r"(10|[2-9TJQKAXtjqkax]){2}\+?", end) for end in ends):
        return "-".join(end.rstrip("+") + kind + "+" * end.endswith("+") for end in ends)
    text = "-".join(ends)
    if game.hole_cards > 2 or not re.match(r"(10|\w)[xX][soSO]", text):
        text = re.sub("[xX]", "*", text)  # in prose an x is any card
    return text + {"": "", "s": ":xx", "o": ":xy", "d": ":xxyy"}[kind]


def _moved(node: Expression, start: int, end: int) -> Expression:
    """`node`, read from a text of its own, placed at `start:end` of the prose."""
    if isinstance(node, tree.Chain):
        node = replace(node, kept=tuple(_moved(operand, start, end) for operand in node.kept))
    return replace(node, start=start, end=end)


def _shared(node: Expression, share: float | None) -> Expression:
    return node if share is None else Weighted(node.start, node.end, node, share, ":")


def _tokens(syntax: Tree[Token]) -> list[Token]:
    return [child for child in syntax.children if isinstance(child, Token)]


def _frequency(percent: Token | None) -> float | None:
    if percent is None:
        return None
    share = Fraction(percent.rstrip("% \n")) / 100
    if share > 1:
        raise SourceError("a frequency is at most 100%", percent.start_pos or 0, percent.end_pos or 0)
    return float(share)


def _check_limits(text: str) -> None:
    if next(islice(_BETWEEN_HANDS.finditer(text.rstrip(", \n")), MAX_TERMS - 1, None), None):
        raise LimitError(f"the range has more entries than the limit of {MAX_TERMS:,}")
    if sum(map(text.count, "[{")) > MAX_TERMS:
        raise LimitError(f"the range has more groups than the limit of {MAX_TERMS:,}")
    depth = 0
    for bracket in re.finditer(r"[\[\]{}]", text):
        depth += 1 if bracket[0] in "[{" else -1
        if depth > MAX_DEPTH:
            raise LimitError(f"the range is nested deeper than the limit of {MAX_DEPTH}")
        if depth < 0:
            raise SourceError(f"this {bracket[0]!r} closes nothing", *bracket.span())


def _unexpected(text: str, error: UnexpectedInput) -> SourceError:
    if isinstance(error, UnexpectedToken) and error.token.type == "$END":
        problem = "the range stops short" if text.strip() else "the range is empty"
        return SourceError(problem, len(text.rstrip()), len(text) + 1, _ADVICE)
    start = error.pos_in_stream or 0
    word = re.match(r"[\w*.%]+|.", text[start : start + 100], re.DOTALL)
    written = word[0] if word else ""
    return SourceError(f"{shortened(written)!r} cannot be read as prose here", start, start + len(written), _ADVICE)
