"""A verdict rests on the amounts that the user sees, and shows its working."""

import tomllib

from playwright.sync_api import expect

import rangewise as rw
from sample_hands import RIVER_CALL, SIDE_POT
from workbench_page import button, download, field, paste, region, type_over, verdict

RIVER_RANGE = "AA, KK, AQ, KQ, KJ, J9s"  # against which the hero has 35%


def decision_of(page, folder):
    return tomllib.loads(download(page, "Save spot", folder).read_text(encoding="utf-8"))["decision"]


def test_a_retyped_price_overrules_the_amounts_that_came_with_a_hand(visit, tmp_path):
    page = visit("reader")
    paste(page, RIVER_CALL)
    field(page, "Range").fill(RIVER_RANGE)
    expect(verdict(page)).to_contain_text("Call")
    for pot, call, action in ((38.5, 24, "Fold"), (10, 2, "Call")):
        type_over(page, "Pot, with the bet", str(pot))
        type_over(page, "To call", str(call))
        saved = decision_of(page, tmp_path)
        rake = {key: saved[key] for key in ("rake", "rake_cap") if key in saved}
        ev = rw.call("QsJs", RIVER_RANGE, board="Qc Tc 4s 5d 4h", pot=pot, to_call=call, **rake).ev
        expect(verdict(page)).to_contain_text(f"{action}{ev:+.2f}")
        assert "put_in" not in saved


def test_side_pots_follow_a_retyped_call_unless_their_amounts_were_typed(visit, tmp_path):
    spot = rw.Spot({"hero": "QsQh", "short": "AKs, 99", "deep": "JJ"}).step("deep", "bets", deal="9c 7c 2d 3h 4s")
    page = visit("reader")
    paste(page, spot.decide("hero", pot=170, to_call=100, put_in=[0, 40, 100]).to_toml())
    type_over(page, "Pot, with the bet", "470")
    type_over(page, "To call", "400")  # by way of 40, at which there is no side pot
    assert decision_of(page, tmp_path)["put_in"] == {"hero": 0, "short": 40, "deep": 400}
    side_pot = region(page, "Working").get_by_role("row", name="side pot 1")
    expect(side_pot.get_by_role("cell")).to_have_text(["side pot 1", "hero, deep", "720", "100.00%", "720"])

    type_over(page, "Put in by deep", "300")
    type_over(page, "To call", "350")
    expect(field(page, "Put in by deep")).to_have_value("300")
    expect(region(page, "Verdict")).to_contain_text("Only 300 is needed to match the largest amount in “Put in”")


def test_a_removed_players_uncalled_chips_go(visit, tmp_path):
    page = visit("reader")
    paste(page, SIDE_POT)
    button(page, "Remove player 3").click()  # who has 300 in, against at most 26
    expect(field(page, "Pot, with the bet")).to_have_value("74")
    expect(field(page, "To call")).to_have_value("10")
    expect(page.locator("#toast")).to_contain_text("274 of Deep's chips")
    assert decision_of(page, tmp_path)["put_in"] == {"Folder": 26, "Short": 16, "Hero": 6}

    button(page, "Undo").click()
    button(page, "Remove player 1").click()  # whose 26 were called
    expect(field(page, "Pot, with the bet")).to_have_value("348")
    expect(field(page, "To call")).to_have_value("100")


def test_a_bet_shows_its_working_and_comes_back_whole_from_being_a_call(visit):
    spot = rw.Spot({"hero": "AcKc", "villain": "22+"}).step("villain", "checks", deal="Qc Tc 4s 5d")
    spot = spot.decide("hero", pot=100, bet=75, calls="top_pair+, 99:0.5")
    decision = spot.analyze().decision
    page = visit("reader")
    paste(page, spot.to_toml())
    expect(region(page, "Working").get_by_role("row", name="gets a fold")).to_contain_text(f"{decision.fold_rate:.2%}")

    button(page, "faces a bet").click()
    type_over(page, "To call", "30")
    page.reload()
    button(page, "may bet").click()
    expect(field(page, "Hands that call")).to_have_value("top_pair+, 99:0.5")
    expect(verdict(page)).to_contain_text(f"{decision.gain:+.2f}")
    button(page, "faces a bet").click()
    expect(field(page, "To call")).to_have_value("30")


def test_errors_use_the_pages_labels_and_the_steps_have_their_numbers(visit):
    page = visit("reader")
    problem = region(page, "Verdict").get_by_role("alert")
    paste(page, RIVER_CALL)
    for label, typed, named in (
        ("Put in by Big", "900", "“Put in”"),
        ("To call", "-5", "“To call”"),
        ("Rake cap", "x", "“Rake cap”"),
    ):
        type_over(page, label, typed)
        expect(problem).to_contain_text(named)
        assert "_" not in problem.inner_text()
        page.keyboard.press("Control+z")
        expect(problem).to_be_hidden()

    page.locator(".step-name", has_text="bets $12").click()
    button(page, "Add read").click()
    field(page, "Hands of this read").fill("aces")
    expect(problem).to_contain_text("Step 8, read 1")
    expect(page.locator(".step[aria-invalid=true] .step-number")).to_have_text("8")


def test_a_frequency_that_was_never_given_is_noted_and_has_its_break_even(visit):
    spot = rw.Spot({"hero": "QsJs", "villain": "AA, KK, KJs, AJ"})
    spot = spot.step("villain", "raises", deal="Qc Tc 4s 5d 4h", reads=[{"hands": "AA", "frequency": 0.5}])
    page = visit("reader")
    paste(page, spot.decide("hero", pot=100, to_call=20).to_toml())
    expect(region(page, "Verdict")).to_contain_text("give “All other hands” a frequency")
    # A call needs 1/6, which 15 bluffs at x give against 3 aces and 6 kings at x when x is 1/23.
    region(page, "How sure is it?").get_by_role("button", name="all other hands, step 1 flips at 4%").click()
    type_over(page, "Frequency of this read, percent", "4")
    expect(verdict(page)).to_contain_text("Fold")
    expect(region(page, "Verdict")).not_to_contain_text("All other hands")


def test_amounts_in_big_blinds_and_the_move_to_compare_with_are_on_the_page(visit, tmp_path):
    text = """
        players = { hero = "AcKc", villain = "22+" }
        steps = [{ deal = "Qc Tc 4s 5d" }]
        decision = { player = "hero", pot = "10bb", bet = "75%", calls = "top_pair+", big_blind = 2 }
    """
    page = visit("reader")
    paste(page, text)
    for label, value in (("Pot", "10bb"), ("Bet", "75%"), ("Big blind", "2")):
        expect(field(page, label)).to_be_visible()
        expect(field(page, label)).to_have_value(value)
    expect(region(page, "Verdict")).to_contain_text("Of villain's hands, that is")
    field(page, "Compare with").select_option("fold")
    decision = rw.Spot.read(download(page, "Save spot", tmp_path)).analyze().decision
    assert (decision.bet, decision.compare_with) == (15, "fold")
    expect(verdict(page)).to_contain_text(f"Bet{decision.ev:+.2f}")


def test_a_tournament_shove_has_a_calling_range_for_each_opponent(visit, tmp_path):
    spot = rw.Spot({"hero": "KcQd", "small": "QQ, AK", "big": "55, JJ"}).deal("Qc7c5d2h2s")
    spot = spot.tournament({"hero": 60, "small": 70, "big": 9, "leader": 400}, [50, 30, 20])
    page = visit("reader")
    paste(page, spot.decide("hero", pot=40, bet=60, calls={"small": "QQ", "big": "*"}).to_toml())
    expect(region(page, "Verdict")).to_contain_text("That is in prize money")
    field(page, "Hands that big calls with").fill("55")
    expect(region(page, "Verdict")).to_contain_text("with 55")
    assert decision_of(page, tmp_path)["calls"] == {"small": "QQ", "big": "55"}
