import pytest

from rangewise import RangewiseError
from rangewise.betting.amounts import checked_fraction, parse_amount, split_amounts
from rangewise.cli.parameters import parse_count


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        ("7300", 7300),
        ("7,300", 7300),
        ("$7300", 7300),
        ("$ 1,234,567.89", 1234567.89),
        ("72.50€", 72.5),
        ("0", 0),
        ("12k", 12000),
        ("$1.1K", 1100),
        ("1.250 k", 1250),
        (".5", 0.5),
        ("0.125", 0.125),
        ("7.3000", 7.3),
        ("1234.567", 1234.567),
    ],
)
def test_amounts_are_read_as_people_type_them(text, amount):
    assert parse_amount(text, "--pot") == amount


@pytest.mark.parametrize("text", ["7.300", "7,30", "7,5", "0,500", "1.234,56", "12,3456"])
def test_an_amount_with_two_readings_is_refused(text):
    with pytest.raises(RangewiseError, match=r"--pot: .* is ambiguous"):
        parse_amount(text, "--pot")


@pytest.mark.parametrize(("text", "readings"), [("7.300", [7300, 7.3]), ("2.125", [2125, 2.125]), ("1.000", [1000, 1])])
def test_both_spellings_offered_for_an_ambiguous_amount_are_accepted(text, readings):
    with pytest.raises(RangewiseError) as refusal:
        parse_amount(text, "--pot")
    offered = str(refusal.value).partition("Write ")[2].removesuffix(".").split(" or ")
    assert [parse_amount(spelling, "--pot") for spelling in offered] == readings


@pytest.mark.parametrize("text", ["nan", "inf", "1e3", "-5", "7kk", "k", "7bb", "1.2.3", "9" * 400, "٣"])
def test_what_is_no_amount_is_refused(text):
    with pytest.raises(RangewiseError, match="--pot"):
        parse_amount(text, "--pot")


@pytest.mark.parametrize("left_by_shell", ["", ",300", "bash.50", "/bin/zsh.25"])
def test_an_amount_that_lost_its_dollar_sign_to_the_shell_gets_a_hint(left_by_shell):
    with pytest.raises(RangewiseError, match="leave the \\$ out"):
        parse_amount(left_by_shell, "--pot")


@pytest.mark.parametrize("text", ["0,40,1500", "0, 40, 1,500", "0 40 1,500", "0/40/$1,500", "0; 40; 1500"])
def test_a_list_of_amounts_takes_any_usual_separator(text):
    assert [parse_amount(each, "--put-in") for each in split_amounts(text, "--put-in", 3)] == [0, 40, 1500]


@pytest.mark.parametrize("text", ["0,40", "0,40,1,500", "0,1,000", "0,,40"])
def test_a_list_of_amounts_is_never_guessed(text):
    with pytest.raises(RangewiseError, match="--put-in"):
        split_amounts(text, "--put-in", 3)


@pytest.mark.parametrize("text", ["0.0005", "0.05%", "0.05 %", "5e-4", ".0005"])
def test_a_fraction_may_be_a_percent(text):
    assert checked_fraction(text, "--error") == 0.0005


@pytest.mark.parametrize("text", ["", "%", "nan", "snan", "inf", "-0.1", "101%", "0,5", "5%%", "%5", "1e999999999"])
def test_what_is_no_fraction_is_refused(text):
    with pytest.raises(RangewiseError, match="--error"):
        checked_fraction(text, "--error")


def test_a_percent_without_its_sign_gets_a_suggestion():
    with pytest.raises(RangewiseError, match=r'write 0\.05 or "5%"'):
        checked_fraction("5", "--rake")


@pytest.mark.parametrize("text", ["2000000", "2,000,000", "2_000_000", "2e6"])
def test_counts_are_read_as_people_type_them(text):
    assert parse_count(text, "--trials") == 2_000_000


@pytest.mark.parametrize("text", ["", "-1", "1.5", "1,5", "many", "9" * 5000])
def test_what_is_no_count_is_refused(text):
    with pytest.raises(RangewiseError, match="--trials"):
        parse_count(text, "--trials")
