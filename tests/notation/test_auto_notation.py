import pytest

from range_texts import count, hands, marked, read, refusal, strictly, weight


@pytest.mark.parametrize(
    ("text", "generic"),
    [
        ("AKs", "AxKx"),
        ("kas", "AxKx"),
        ("AKo", "AxKy"),
        ("AKO", "AxKy"),
        ("AJ+", "AK-AJ"),
        ("JA+", "AK-AJ"),
        ("A2s+", "AxKx-Ax2x"),
        ("K9o+", "KxQy-Kx9y"),
        ("AKs+", "AxKx"),
        ("TT+", "AA-TT"),
        ("55-", "55-22"),
        ("A9s-", "Ax9x-Ax2x"),
        ("AhTh+", "AhKh-AhTh"),
        ("ThKd+", "KdQh-KdTh"),
        ("A5s-A2s", "Ax5x-Ax2x"),
        ("A2s-A5s", "Ax5x-Ax2x"),
        ("5As-A2s", "Ax5x-Ax2x"),
        ("T9s-65s", "Tx9x-6x5x"),
        ("65s - T9s", "Tx9x-6x5x"),
        ("A2s-Q2s", "Ax2x-Qx2x"),
        ("77-JJ", "JJ-77"),
        ("Axs", "AxKx-Ax2x"),
        ("Kxo", "KxQy-Kx2y"),
        ("Kxs+", "KxQx-Kx2x,AxKx-Ax2x"),
        ("KxO", "KR"),
        ("[A-Q]", "A,K,Q"),
        ("15%!AKo", "15%!AxKy"),
        ("AJs+@50", "AxKx-AxJx@50"),
        ("QQ+, AKs", "QQ+,AxKx"),
        ("A10s, 1010", "AxTx,TT"),
        ("A♠K♠, A♥️K♥️, A♦︎10♣", "AsKs,AhKh,AdTc"),
        ("99–77,\xa0ＡＫ，QQ：ｘｙ", "99-77,AK,QQ"),
        ("\ufeffAA", "AA"),
        ("random", "*"),
        ("Any!AA", "*!AA"),
        ("AA,", "AA"),
        ("(AA,KK,)", "AA,KK"),
        ("AA\nKK;QQ\r\n\r\nJJ,\nTT;\n", "TT+"),
        ("(\nAA\nKK\n):\nhs", "AhAs,KhKs"),
        ("22+ A2s+ KQo", "22+,AxKx-Ax2x,KxQy"),
        ("AsKs QdQc  AA", "AsKs,QdQc,AA"),
        ("As Kh", "AsKh"),
        ("A K", "AK"),
        ("AK : xx ! ss", "AK:xx!ss"),
        ("!AA", "*!AA"),
        ("A:(!K!Q)", "A!K!Q"),
        ("$s", "xx"),
        ("A:5", "A5"),
    ],
)
def test_everyday_holdem_has_no_notes(text, generic):
    assert hands(text) == strictly(generic)
    assert read(text).notes == ()


@pytest.mark.parametrize(
    ("text", "generic"),
    [
        ("AA:$ds", "AA$ds"),
        ("$ds", "*$ds"),
        ("KK, $ds", "KK,*$ds"),
        ("AA!$ds", "AA!xxyy"),
        ("AK:$np", "AK!RR"),
        ("AAKK QQJJ AsKsQsJs [A-Q][J-T]23", "AAKK,QQJJ,AsKsQsJs,[A-Q][J-T]23"),
        ("As Ks Qh Jh", "AsKsQhJh"),
        ("AxKx QyJy", "AxKxQyJy"),
        ("AA\nKK", "AA,KK"),
        ("[A-Q]", "A,K,Q"),
        ("AA:ss", "AA:ss"),
        ("AA!(xxxx)", "AA!xxxx"),
        ("AA1010", "AATT"),
        ("ssxx", "ssxx"),
        ("[Kx-Jx]x", "[Kx-Jx]x"),
        ("AxAyxy", "AA$ds"),
        ("[A-8]2", "[8+]2"),
        ("AA,55,15%", "15%,AA,55"),
        ("AA:1,5%", "AA,5%"),
        ("AA@ 5,10%@3", "AA@5,10%@3"),
    ],
)
def test_everyday_omaha_has_no_notes(text, generic):
    assert hands(text, "omaha") == strictly(generic, "omaha")
    assert read(text, "omaha").notes == ()


@pytest.mark.parametrize(
    ("game", "text", "generic", "words"),
    [
        ("holdem", "76s+", "7x6x+", "ladder"),
        ("holdem", "T9+", "T9+", "ladder"),
        ("holdem", "A-Q", "AQ", "[A-Q]"),
        ("holdem", "Jc-9c", "Jc9c", "the hand Jc9c"),
        ("holdem", "A-A, K-K, A-10", "AA,KK,AT", "2 more"),
        ("holdem", "AA:50%", "AA", ":0.5"),
        ("holdem", "66:0,55", "55", "0.55"),
        ("holdem", "AA,AKs:KK", "AA", "AKs:KK matches no hand"),
        ("holdem", "A:(AxAx,K)", "AK", "AxAx matches no hand"),
        ("holdem", "Kx", "K", "Kxs,Kxo"),
        ("holdem", "KxTx+", "KxTx,AxJx", "both ranks"),
        ("holdem", "A Ks", "AKs", "spades"),
        ("shortdeck", "AA,22", "AA", "22 matches no hand"),
        ("shortdeck", "AsAh,As2s", "AsAh", "As2s matches no hand"),
        ("omaha", "AKs", "AKs", "AxKx"),
        ("omaha", "AA:75", "AA75", ":0.75"),
        ("omaha", "A-Q", "A,K,Q", "written AQ"),
        ("omaha", "AA:ds", "AA:ds", "$ds"),
        ("omaha", "$B$Bss", "$B$Bss", "$ss"),
        ("omaha", "xxxx", "xxxx", "any hand is *"),
        ("omaha", "As,Ah,Ks,Kh", "As,Ah,Ks,Kh", "AsAhKsKh"),
        ("holdem", "As, Kh", "As,Kh", "AsKh"),
        ("holdem", "22+:5", "55", ":0.05"),
        ("holdem", "55:22+,AK", "55,AK", "22+:0.55"),
        ("holdem", "AKh", "A:Kh", "AhKh"),
        ("holdem", "ATC", "A:Tc", "any two cards is *"),
        ("holdem", "Qx+", "Q+", "Qxs+,Qxo+"),
        ("holdem", "[AJs+]", "A:Js", "write AJs+ without"),
        ("holdem", "TP+", "[T+]*!RR", "top_pair+"),
        ("holdem", "2P+", "*!RR", "two_pair+"),
        ("holdem", "CO", "c", "position"),
        ("holdem", "A*s", "A*s", "Ax*x"),
        ("holdem", "Ax Kx", "AxKx", "write A,K"),
        ("holdem", "AhX", "Ah!hh", "any card is *"),
        ("holdem", "JJ + AK", "JJ+,AK", "JJ,AK"),
        ("holdem", "22,5%", "22,5%", "22.5%"),
        ("holdem", "A-10+", "AK-AT", "read as AT+"),
        ("holdem", "9-9+", "99+", "read as 99+"),
        ("omaha", "AsAhxx", "AsAhcc,AsAhdd", "any card is *"),
        ("omaha", "$B$Bxx", "$B$Bxx", "any card is *"),
        ("omaha", "xxAA", "xxAA", "any card is *"),
        ("omaha", "AKhh", "AKhh", "AK:hh"),
        ("omaha", "♥A♠K", "hAsK", "AhKs"),
        ("omaha", "A[A-5]", "A[5+]", "[A,2,3,4,5]"),
        ("omaha-hilo", "[A-8]2", "[8+]2", "[A,2,3,4,5,6,7,8]"),
    ],
)
def test_text_that_tools_read_differently_gets_one_note(game, text, generic, words):
    assert hands(text, game) == strictly(generic, game)
    (note,) = read(text, game).notes
    assert words in note
    assert read(generic, game, notation="generic").notes == ()


def test_empty_results_that_are_no_slip_get_no_note():
    assert read("*!*").notes == read("66:0,55:0").notes == read("AA,flush", board="2c7d9h").notes == ()


@pytest.mark.parametrize(
    ("game", "text", "place", "offer"),
    [
        ("omaha", "aces", "aces", "Write AA"),
        ("omaha6", "AK or AQ", "or", "AK,AQ"),
        ("omaha6", "AK OR AQ", "OR", "AK,AQ"),
        ("omaha6", "22 to 99", "to", "22-99"),
        ("holdem", "AL", "AL", "A$L"),
        ("omaha", "air", "air", "Write nothing"),
        ("omaha6", "AAxxds", "AAxxds", "AA$ds"),
        ("omaha6", "9876ds-", "9876ds", "9876-$ds"),
        ("holdem", "Ar", "Ar", "R, O, N and P"),
        ("omaha", "sets", "sets", "'set'"),
        ("omaha", "cash", "cash", "Ranks are"),
        ("omaha", "AKo", "AKo", "AxKy"),
        ("omaha", "AAxx", "AAxx", "Write AA "),
        ("omaha", "KK,AAds", "AAds", "AA$ds"),
        ("omaha", "AAss", "AAss", "AA$ss"),
        ("omaha", "AA KK", "AA KK", "AA,KK"),
        ("omaha", "AAxx-JJxx", "AAxx", "Write AA-JJ "),
        ("omaha", "TPTK", "TPTK", "top_pair:top_kicker"),
        ("holdem", "7,5%", "7,5%", "7.5%"),
        ("holdem", "AAs", "AAs", "Write AA"),
        ("holdem", "AA:10", "10", "AA:0.1"),
        ("holdem", "A5s:75", "75", "A5s:0.75"),
    ],
)
def test_guards_offer_the_likely_reading_and_the_strict_one(game, text, place, offer):
    error = refusal(text, game)
    assert marked(error) == place
    assert offer in error.suggestion
    assert 'notation="generic"' in error.suggestion
    read(text.replace("10", "T"), game, notation="generic")


@pytest.mark.parametrize(
    ("text", "place", "offer"),
    [
        ("QQ+, AK, !AKo", "!", "(QQ+,AK)!AKo"),
        ("22,(QQ+\n!AKo)", "!", "(QQ+)!AKo"),
        ("!AKo, QQ+", "!", "put a *"),
        ("KK,AA:50", "50", "write AA:0.5"),
        ("AA:100", "100", "write AA:1"),
        ("AA:0,5", "0,5", "decimal comma"),
        ("AsKs:0,125,QQ", "0,125", "0.125"),
        ("AA:1,0", "1,0", "decimal comma"),
        ("top pair+", "top", "top_pair+"),
        ("As Kh Qd Jc", "As Kh Qd Jc", "commas"),
        ("AA KK!xx", "AA KK", "commas"),
        ("A5s-K2s", "A5s-K2s", "A5s,K2s"),
        ("A5s-A2o", "A5s-A2o", "same suits"),
        ("A♠️K♠️, Q♥️Q♥️ ", "Q♥️Q♥", "twice"),
        ("A♠️K♠️, é", "é", "no meaning"),
        ("AA,,", ",", "missing"),
        ("QQ+, AK♠️", "AK♠", "A♠K♠"),
        ("K-J♠ (50%)", "K-J♠", "K♠J♠"),
        ("AKhh", "AKhh", "AhKh"),
        ("AA 50%", "AA 50%", "AA:0.5"),
        ("AA=0.5", "=", "AA:0.5"),
        ("[QQ+,AK]", ",", "(QQ+,AK)"),
        ("'QQ+'", "'QQ", "quotes"),
        ("5%-12,5%", "12,5%", "12.5%"),
        ("A2s-5s", "A2s-5s", "A2s-A5s"),
        ("JJ-9", "JJ-9", "JJ-99"),
        ("A2-A5s", "A2-A5s", "A2s-A5s"),
        ("AK-AKo", "AK-AKo", "AK!AKo"),
        ("QQ+AK", "A", "QQ+,AK"),
        ("QQ+, -KK", "-", "!KK"),
        ("♥A♥K", "♥A♥K", "AhKh"),
        ("AhXh", "AhXh", "Ah*h"),
        ("AK s", "AK s", "write AKs"),
        ("set two_pair", "set", "the holding set stands alone"),
        ("nut flush", "nut", "nut_flush"),
    ],
)
def test_other_slips_are_refused_at_their_place(text, place, offer):
    error = refusal(text)
    assert marked(error) == place
    assert offer in str(error)


@pytest.mark.parametrize("text", ["QQ+, AK, !AKo", "AA:50", "AA:0,5"])
def test_guards_on_text_that_is_never_legal_say_what_generic_notation_makes_of_it(text):
    assert 'notation="generic"' in refusal(text).suggestion


@pytest.mark.parametrize(
    ("text", "same", "noted"),
    [
        ("$big:0.5", "AA,KK:0.5", True),
        ("QQ+!$big", "KK,QQ", True),
        ("($big):0.5", "KK+:0.5", False),
        ("$big,QQ:0.5", "KK+,QQ:0.5", False),
        ("$grouped:0.5", "KK+:0.5", False),
        ("A$W:0.5", "(AA,A2-A5):0.5", False),
    ],
)
def test_a_macro_that_is_a_bare_list_gets_a_note_beside_an_operator(text, same, noted):
    macros = {"big": "AA,KK", "grouped": "($big)"}
    assert hands(text, macros=macros) == hands(same)
    assert ["write ($big)" in note for note in read(text, macros=macros).notes] == [True] * noted


def test_a_short_deck_has_only_its_own_hands():
    assert [count(text, "shortdeck") for text in ("*", "22+", "A2s+", "RR", "Axo")] == [630, 54, 32, 54, 96]


def test_holdings_combine_like_any_term():
    board = "Qc Tc 4s"
    text = "top_pair+, flush_draw:0.5"
    assert [weight(text, hand, board=board) for hand in ("AhQd", "4h4d", "8c7c", "JhJd")] == [1, 1, 0.5, 0]
    assert hands("set:nuts", board=board) == hands("SET:QQ", board=board) == strictly("QQ!Qc")
    assert hands("AK:no_pair!draw", board="9c 7c 2s") == strictly("AK!cc")
    assert hands("set:QQ", "omaha", board=board) == strictly("QQ!Qc!Tc!4s", "omaha")


@pytest.mark.parametrize(
    ("word", "board", "words"),
    [("top_pair+", "", "board"), ("underpair", "Qc Tc 4s", "middle_pocket_pair"), ("low", "Qc Tc 4s", "low")],
)
def test_a_holding_that_does_not_apply_is_refused_even_where_it_could_not_matter(word, board, words):
    error = refusal(f"AA:KK:{word}", board=board)
    assert marked(error) == word
    assert words in error.problem


@pytest.mark.parametrize(
    ("text", "plain"),
    [("{ QQ }", "QQ"), ("{AKs}", "AKs"), ("{ As Ah }", "AsAh"), ("{ QQ+, AKo }:0.5, {22}", "(QQ+,AKo):0.5,22")],
)
def test_braces_round_everyday_terms_only_group_them(text, plain):
    assert hands(text) == hands(plain)
    assert "PokerStove" in read(text).notes[0]


def test_other_braces_still_ask_for_different_ranks():
    assert (count("{A*}"), count("{$B$B}"), count("{QQ}", notation="generic"), read("{AK}").notes) == (192, 96, 0, ())


def test_a_label_is_never_added_as_a_range():
    assert marked(refusal("(20.4%) 22+,A2+:0.5")) == "(20.4%)"
    assert count("(20.4%), 22+,A2+") > 270
