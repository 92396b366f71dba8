"""`read_hands`: finding the files, telling their formats apart, and reporting what cannot be read."""

import io
import os
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain, repeat
from pathlib import Path

from rangewise.cards.games import Game, find_game
from rangewise.errors import RangewiseError
from rangewise.histories.cards_seen import check_cards, read_cards
from rangewise.histories.hand import PlayedHand
from rangewise.histories.rakes import RakeSurvey
from rangewise.histories.record import BadHand
from rangewise.histories.review import Review
from rangewise.histories.sites import SITES, Site
from rangewise.histories.sites.unread import not_read, unread_format
from rangewise.records import DataFrame, frame_of
from rangewise.textfiles import FilePath, read_lines, reporting_failure

_LINES_BEFORE_A_HAND = 2_000  # kept while looking for the first sign of a format
_LINES_A_REPORT = 2_000


class PlayedHands(Iterator[PlayedHand]):
    """An iterator of hands, which are read as they are asked for."""

    def __init__(self, hands: Generator[PlayedHand, None, None]) -> None:
        self._hands = hands

    def __next__(self) -> PlayedHand:
        return next(self._hands)

    def close(self) -> None:
        """Stop reading, and close the file."""
        self._hands.close()

    def to_frame(self, hero: str | None = None) -> DataFrame:
        """A pandas table of the hands that are left, with the rows and columns that `rangewise hands --json` lists.

        The results are those of the player named `hero`, by default each history's owner. A repeated hand counts once.
        """
        return frame_of(Review(hero).rows(self))


def read_hands(
    *paths: FilePath, game: str | None = None, on_error: Callable[[BadHand], object] | None = None
) -> PlayedHands:
    """The hands in PokerStars, GGPoker, PHH or OHH files, or in folders of them, one at a time in constant memory.

    A hand that cannot be read, or whose money does not add up, is left out with a warning that gives its line and the
    reason. With `on_error`, that is called instead, with an object that has `file`, `line`, `id` and `reason`.
    `game` overrules the game that the histories name, for one that they cannot, such as "shortdeck-trips".
    """
    if on_error is not None and not callable(on_error):
        raise RangewiseError(f"on_error must be a function that takes each bad hand, not {on_error!r}")
    return PlayedHands(_good_hands(hands_in_files(paths, game), on_error or _warn))


def hands_in_files(
    paths: Iterable[FilePath], game: str | None = None, progress: Callable[[float], object] | None = None
) -> Iterator[PlayedHand | BadHand]:
    """Every hand, good or bad. A file that holds none is an error by itself, and one bad hand among several files."""
    return _hands_of_each(_files_of(paths), find_game(game) if game is not None else None, progress)


def hands_in_text(text: str, name: str = "the text", game: str | None = None) -> Iterator[PlayedHand | BadHand]:
    """Every hand, good or bad, in pasted text. It never opens a file."""
    survey = RakeSurvey(partial(_read_text, text, name))
    return _finished(_read_text(text, name), None if game is None else find_game(game), survey)


def _read_text(text: str, name: str) -> Iterator[PlayedHand | BadHand]:
    return _read_lines((line.rstrip("\n").lstrip("\ufeff") for line in io.StringIO(text, newline=None)), name)


def _read_again(file: Path) -> Iterator[PlayedHand | BadHand]:
    """Nothing from a pipe, or from a file that has since gone. A spot then says that its rake rests on one hand."""
    with suppress(RangewiseError, OSError):
        if file.is_file():
            yield from _read_lines(read_lines(file), str(file))


def _read_lines(lines: Iterator[str], name: str) -> Iterator[PlayedHand | BadHand]:
    site, lines = _site_of(lines, name)
    faults: list[RangewiseError] = []

    def readable_lines() -> Iterator[str]:
        try:
            yield from lines
        except RangewiseError as error:  # such as the zeros that a crash leaves; the hands before it still count
            faults.append(error)

    yield from site.read(readable_lines(), name)
    for fault in faults:
        yield BadHand(name, None, None, f"{fault}; the rest of it was not read")


def _finished(
    hands: Iterator[PlayedHand | BadHand], game: Game | None, survey: RakeSurvey
) -> Iterator[PlayedHand | BadHand]:
    for read in hands:
        hand = _in_game(read, game) if game and isinstance(read, PlayedHand) else read
        if isinstance(hand, PlayedHand):
            survey.attach(hand)
        yield hand


def _in_game(hand: PlayedHand, game: Game) -> PlayedHand | BadHand:
    named = find_game(hand.game)
    holes = {player.name: read_cards(player.cards) for player in hand.players if player.cards}
    try:
        if named.must_play != game.must_play or (holes and named.hole_cards != game.hole_cards):
            raise RangewiseError(f"its game is {named.name}, which cannot be read as {game.name}")
        check_cards(game, holes, list({card for board in hand.boards for card in read_cards(board)}))
    except RangewiseError as error:
        return BadHand(hand.file, hand.line, hand.id, str(error))
    return replace(hand, game=game.name)


def _good_hands(
    hands: Iterator[PlayedHand | BadHand], report: Callable[[BadHand], object]
) -> Generator[PlayedHand, None, None]:
    for hand in hands:
        if isinstance(hand, BadHand):
            report(hand)
        else:
            yield hand


def _warn(bad: BadHand) -> None:
    # Given no registry, the warning is shown every time and none is kept in memory.
    warnings.warn_explicit(str(bad), UserWarning, "rangewise.read_hands", 0, module="rangewise")


def _files_of(paths: Iterable[FilePath]) -> dict[str, int]:
    """The files named, and those in the folders named, each once, with their sizes."""
    files: dict[str, tuple[str, int]] = {}
    for given in paths:
        if not isinstance(given, str | os.PathLike) or not os.fspath(given) or "\0" in str(given):
            raise RangewiseError(f"{given!r} is not the path of a file or folder")
        if "\n" in str(given):
            raise RangewiseError("give the path of a file or folder of hands, not their text")
        path = os.path.expanduser(given)  # noqa: PTH111 - Path.expanduser raises on an unknown user
        with reporting_failure(given, "read"):
            found = {
                file: Path(file).stat().st_size for file in (_files_under(path) if Path(path).is_dir() else [path])
            }
        if not found:
            raise RangewiseError(f"the folder {given} holds no files")
        for file, size in found.items():
            files.setdefault(os.path.realpath(file), (file, size))
    if not files:
        raise RangewiseError("name a file or folder of hands to read")
    return dict(files.values())


def _files_under(folder: str) -> Iterator[str]:
    with reporting_failure(folder, "read"):
        entries = sorted(Path(folder).iterdir())
    for entry in entries:
        if entry.name.startswith("."):
            continue
        if entry.is_dir() and not entry.is_symlink():
            yield from _files_under(str(entry))
        elif entry.is_file():
            yield str(entry)


def _hands_of_each(
    sizes: dict[str, int], game: Game | None, progress: Callable[[float], object] | None
) -> Iterator[PlayedHand | BadHand]:
    total, done = max(sum(sizes.values()), 1), 0

    def reporting(lines: Iterator[str], read: int, report: Callable[[float], object]) -> Iterator[str]:
        for number, line in enumerate(lines):
            read += len(line) + 1  # characters are near enough to bytes
            if number % _LINES_A_REPORT == 0:
                report(min(read / total, 1.0))
            yield line

    for file, size in sizes.items():
        try:
            lines = read_lines(file)
            hands = _read_lines(reporting(lines, done, progress) if progress else lines, file)
            yield from _finished(hands, game, RakeSurvey(partial(_read_again, Path(file).absolute())))
        except RangewiseError as error:
            if len(sizes) == 1:
                raise
            yield BadHand(file, None, None, str(error))
        done += size


def _site_of(lines: Iterator[str], name: str) -> tuple[Site, Iterator[str]]:
    """The first site whose format shows itself, and the lines again from the start."""
    head: list[str] = []
    passed = 0
    for line in lines:
        if site := next((site for site in SITES if site.recognizes(line)), None):
            return site, chain(head, repeat("", passed), [line], lines)
        if len(head) < _LINES_BEFORE_A_HAND:
            head.append(line)
        else:
            passed += 1
    if site_name := unread_format(head):
        raise RangewiseError(f"{name} {not_read(site_name)}")
    is_translated = any("PokerStars" in line and "#" in line for line in head)
    hint = ". PokerStars must be set to save its hand histories in English" if is_translated else ""
    raise RangewiseError(f"{name} holds no hand in the PokerStars, GGPoker, PHH or OHH format{hint}")
