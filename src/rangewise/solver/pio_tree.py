"""PioSolver's tree files, whose lines are `#Name#value`. Each setting is honoured, or named in a note."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import inf

from rangewise.betting.amounts import checked_amount
from rangewise.betting.sizes import MAX_SIZES, Size, SizeKind
from rangewise.errors import LimitError, RangewiseError
from rangewise.solver.pio_sizing import GEOMETRIC, PioSizes, Seat
from rangewise.solver.sizing import STREETS
from rangewise.textfiles import FilePath, read_text

_SETTING = re.compile(r"#\s*([A-Za-z][\w.]*)\s*#(.*)")
_NUMBER = re.compile(r"[0-9]+\.?[0-9]*|\.[0-9]+")
_SIZE = re.compile(rf"({_NUMBER.pattern})([%xc]?)")
_SIZE_KINDS = {"": SizeKind.POT_SHARE, "%": SizeKind.POT_SHARE, "x": SizeKind.MULTIPLE, "c": SizeKind.AMOUNT}
_SEAT_FIELDS = ("BetSize", "RaiseSize", "DonkBetSize", "AddAllin", "Dont3bet")
_MOST_NAMED = 10

_ABOUT_THE_HAND = ("Range0", "Range1", "Board", "Pot", "EffectiveStacks", "Rake.Enabled", "Rake.Fraction", "Rake.Cap")
_ABOUT_SIZES = (
    *("AllinThreshold", "AddAllinOnlyIfLessThanThisTimesThePot", "MinimumBetsize"),
    *("MergeSimilarBets", "MergeSimilarBetsThreshold", "Cap", "CapPerStreet", "CapEnabled", "CapMode"),
    *(f"{street.title()}Config{ip}.{name}" for street in STREETS for ip in ("", "IP") for name in _SEAT_FIELDS),
)
# Switches that are not honoured when they are on, with the start of the names of the settings that only they use.
_SWITCHES = {
    "ForceOOPBet": (),
    "ForceIPBet": (),
    "UseUnifiedBetAfterRaise": ("unifiedbetafterraise",),
    "UseUnifiedRaiseAfterRaise": ("unifiedraiseafterraise",),
    "ICM.Enabled": ("icm.",),
}
_SPELLINGS = {name.lower(): name for name in (*_ABOUT_THE_HAND, *_ABOUT_SIZES, *_SWITCHES, "TreeBuilding", "Type")}


@dataclass(frozen=True)
class PioTree:
    name: str  # of the file
    settings: Mapping[str, str]
    script_line: int | None = None  # the first that is neither a setting nor a comment

    def needed(self, name: str) -> str:
        if not self.settings.get(name):
            raise RangewiseError(f"{self.name} gives no #{name}#")
        return self.settings[name]

    def number(self, name: str, default: float | None = None) -> float:
        if default is not None and not self.settings.get(name):
            return default
        if not _NUMBER.fullmatch(text := self.needed(name)):
            raise self._fault(name, f"{text[:40]!r} is not a plain number, such as 1500 or 0.05")
        return checked_amount(float(text), f"{self.name}: #{name}#")

    def is_on(self, name: str) -> bool:
        text = self.settings.get(name) or "False"
        if text.lower() not in ("true", "false"):
            raise self._fault(name, f"{text[:40]!r} is neither True nor False")
        return text.lower() == "true"

    def rake(self) -> tuple[float, float | None]:
        """The fraction and the cap."""
        if not self.is_on("Rake.Enabled"):
            return 0.0, None
        if (fraction := self.number("Rake.Fraction", 0)) >= 1:
            raise self._fault("Rake.Fraction", f"this is a fraction, so {fraction:g}% is {fraction / 100:g}")
        cap = self.number("Rake.Cap", inf)
        return fraction, None if cap == inf else cap

    def sizes(self, first_street: str) -> PioSizes:
        streets = STREETS[STREETS.index(first_street) :]
        seats = {(street, player): _prefix(street, player) for street in streets for player in (0, 1)}

        def switched(name: str) -> frozenset[Seat]:
            return frozenset(seat for seat, prefix in seats.items() if self.is_on(prefix + name))

        threshold = self.number("AllinThreshold", 100) / 100
        return PioSizes(
            streets,
            {seat: self._size_list(prefix + "BetSize") for seat, prefix in seats.items()},
            {seat: self._size_list(prefix + "RaiseSize") for seat, prefix in seats.items()},
            threshold if threshold < 1 else None,
            settings={name: value for name, value in self.settings.items() if name in _ABOUT_SIZES},
            donks={street: self._size_list(seats[street, 0] + "DonkBetSize") for street in streets[1:]},
            adds_all_in=switched("AddAllin"),
            add_all_in_below=self.number("AddAllinOnlyIfLessThanThisTimesThePot", inf) / 100,  # a percentage
            never_3_bets=switched("Dont3bet"),
            caps={street: cap for street, cap in self._caps().items() if cap and street in streets},
            least_bet=self.number("MinimumBetsize", 0),
            merge_within=self.number("MergeSimilarBetsThreshold") / 100 if self.is_on("MergeSimilarBets") else 0.0,
        )

    def notes(self, sizes: PioSizes) -> Iterator[str]:
        if names := [f"#{name}#" for name in self._not_honoured(sizes)]:
            more = f" and {len(names) - _MOST_NAMED} more" * (len(names) > _MOST_NAMED)
            yield f"Not honoured in {self.name}, and solved as if absent: {', '.join(names[:_MOST_NAMED])}{more}."
        if self.script_line:
            yield (
                f"The tree is built from the #Name#value settings of {self.name} alone. Other lines, such as "
                f"line {self.script_line} and any add_line, are not honoured."
            )
        if self.rake()[0] and self.rake()[1] == 0:
            yield f"#Rake.Cap# is 0 in {self.name}, so no rake is taken."
        if bare := [street for street in sizes.streets if not sizes.bets[street, 0] + sizes.bets[street, 1]]:
            yield f"{self.name} gives no bet sizes for the {' or the '.join(bare)}."

    def _not_honoured(self, sizes: PioSizes) -> Iterator[str]:
        dependent = tuple(start for starts in _SWITCHES.values() for start in starts)
        for name, value in self.settings.items():
            if name in _SWITCHES:
                is_dropped = self.is_on(name)
            elif name == "Type":
                is_dropped = value.lower() not in ("", "nolimit")
            elif name in ("CapEnabled", "CapMode"):
                is_dropped = self.is_on("CapEnabled") and not self._caps()
            elif name.endswith(".DonkBetSize"):  # on the first street, nobody has called yet
                is_dropped = bool(value) and ("IP." in name or name.startswith(sizes.streets[0].title()))
            else:
                is_dropped = bool(value) and name.lower() not in _SPELLINGS and not name.lower().startswith(dependent)
            if is_dropped:
                yield name[:60]

    def _caps(self) -> dict[str, int]:
        """By street, where 0 is no cap. Only a cap that ends in an all-in is honoured."""
        if not self.is_on("CapEnabled") or (self.settings.get("CapMode") or "NoLimit").lower() != "nolimit":
            return {}
        name = "CapPerStreet" if self.settings.get("CapPerStreet") else "Cap"
        caps = self.settings.get(name, "").replace("\\n", " ").split() * (len(STREETS) if name == "Cap" else 1)
        if caps and (len(caps) != len(STREETS) or not all(re.fullmatch("[0-9]{1,3}", cap) for cap in caps)):
            raise self._fault(name, "a cap is a whole number of bets, and #CapPerStreet# has three, as in 4\\n4\\n3")
        return dict(zip(STREETS, map(int, caps), strict=False))

    def _size_list(self, name: str) -> tuple[Size, ...]:
        words = re.findall(r"[^,;\s]+", self.settings.get(name, "").lower())
        if len(words) > MAX_SIZES:
            raise LimitError(f"{self.name}: #{name}# is limited to {MAX_SIZES} sizes")
        return tuple(self._size(name, word) for word in words)

    def _size(self, name: str, word: str) -> Size:
        if word in ("a", "allin"):
            return Size("allin", SizeKind.ALL_IN)
        if GEOMETRIC.fullmatch(word):
            return Size(word, SizeKind.GEOMETRIC)
        match = _SIZE.fullmatch(word)
        if not match or not (number := checked_amount(float(match[1]), f"{self.name}: #{name}#")):
            raise self._fault(name, f"{word[:40]!r} is not a size, such as 50, 2.5x, 300c, 2e or a")
        kind = _SIZE_KINDS[match[2]]
        if kind is SizeKind.MULTIPLE and not name.endswith("RaiseSize"):
            raise self._fault(name, f"{word} is a multiple of the bet faced, so it is for raises")
        return Size(f"{match[1]}%", kind, number / 100) if kind is SizeKind.POT_SHARE else Size(word, kind, number)

    def _fault(self, name: str, problem: str) -> RangewiseError:
        return RangewiseError(f"{self.name}: #{name}#: {problem}")


def read_pio_tree(path: FilePath) -> PioTree:
    settings: dict[str, str] = {}
    others = []
    for number, line in enumerate(map(str.strip, read_text(path).rstrip("\x1a").split("\n")), 1):
        if match := _SETTING.fullmatch(line):
            name, value = _SPELLINGS.get(match[1].lower(), match[1]), match[2].strip()
            if settings.setdefault(name, value) != value:
                raise RangewiseError(f"{path}, line {number}: #{name[:60]}# is given twice, with different values")
        elif line and (not line.startswith("#") or line[1:].lower().startswith(tuple(_SPELLINGS))):
            others.append(number)
    if not settings.keys() & {*_ABOUT_THE_HAND, *_ABOUT_SIZES}:
        raise RangewiseError(f"{path} is not a PioSolver tree file, which has lines such as #Pot#180")
    return PioTree(str(path), settings, others[0] if others else None)


def _prefix(street: str, player: int) -> str:
    return f"{street.title()}Config{'IP' * player}."
