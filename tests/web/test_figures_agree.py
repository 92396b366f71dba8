"""One question has one answer, wherever on the page it shows and however it was reached."""

import random
from dataclasses import replace

from playwright.sync_api import expect

import rangewise as rw
from rangewise.engine.answers import answer
from rangewise.engine.plan import AUTO_EXACT_SECONDS
from rangewise.views import formatting
from workbench_page import button, equities, field, go, region, settle, shown, type_cards

# Keeps every text that the label of the method ever has.
WATCH_METHOD = """() => {
  const label = document.querySelector("[data-figure=method]");
  window.methods = [];
  new MutationObserver(() => methods.push(label.textContent)).observe(label, { childList: true });
}"""


def set_ranges(page, *ranges):
    for seat, text in reversed(list(enumerate(ranges))):
        page.locator(".player").nth(seat).click()
        field(page, "Range").fill(text)
    settle(page)


def test_a_dealt_card_gives_the_equity_that_it_showed(visit):
    ranges, flop = ("AhQd", "top_pair+, flush_draw"), "Qc Tc 4s"
    page = visit("equity")
    set_ranges(page, *ranges)
    button(page, "Next card").click()
    button(page, "Deal Kd: 62.7%").click()
    carried = rw.Range(ranges[1], board=flop)
    turn = rw.equity(ranges[0], carried, board=f"{flop} Kd")
    expect(equities(page)).to_have_text(shown(turn))
    assert f"{turn[0].equity:.1%}" == "62.7%"

    button(page, f"Deal As: {turn[0].by_card()['As']:.1%}").click()
    expect(equities(page)).to_have_text(shown(rw.equity(ranges[0], carried, board=f"{flop} Kd As")))
    button(page, "Undo").click()
    expect(page.get_by_text(f"the hands that they meant on {flop}")).to_be_visible()
    page.locator(".player").last.click()
    expect(region(page, "Range editor")).to_contain_text(formatting.counted(turn[1].combos, "combo"))
    expect(field(page, "Range")).to_have_value(ranges[1])
    button(page, "Read them on this board").click()
    expect(equities(page).first).to_have_text("27.41%")


def test_the_editor_and_the_table_count_the_same_combos(visit):
    page = visit("equity")
    for known in ("AhKh,", "AhKh:0.5", "(AKs:hh)"):
        set_ranges(page, known, "AA, KK, AK, 55:0.425")
        page.locator(".player").last.click()
        expect(region(page, "Range editor")).to_contain_text("17.55 combos")  # 3 + 3 + 9 + 6 * 0.425
        expect(page.locator(".player").last).to_contain_text("17.55 combos")


def test_the_page_rounds_as_python_does(visit):
    draw = random.Random(1)
    halves = [draw.randrange(2000) / 2 * 10.0**power for power in range(-3, 3) for _ in range(60)]
    numbers = [381.55, 381.54999999999995, 33.175, 1.005, 999.995, 1 - 1e-9, 1.001, *halves]
    written = visit("library").evaluate(
        """async (numbers) => {
          const { percent, countOfCombos, signed } = await import("/static/js/page/figures.js");
          return numbers.map((n) => [percent(n % 1, 2), percent(n % 1, 0), countOfCombos(n), signed(n), signed(-n)]);
        }""",
        numbers,
    )
    for number, texts in zip(numbers, written, strict=True):
        percents = [formatting.percent(number % 1, decimals) for decimals in (2, 0)]
        amounts = [formatting.amount(each, signed=True) for each in (number, -number)]
        assert texts == [*percents, formatting.counted(number, "combo"), *amounts], number


def test_an_exact_answer_stays_through_a_change_of_tab(visit, monkeypatch):
    def as_if_slow(question, options, budget):
        return answer(question, options if budget == AUTO_EXACT_SECONDS else replace(options, method="sample"))

    monkeypatch.setattr("rangewise.web.routes.equity.answer", as_if_slow)
    page = visit("equity")
    page.evaluate(WATCH_METHOD)
    set_ranges(page, "22+, AT+", "55+, KQ")
    assert any(method.startswith("sampled") for method in page.evaluate("methods.splice(0)"))
    button(page, "By hand").click()
    expect(page.locator(".heat-map .grid")).to_be_visible()
    settle(page)
    go(page, "Library")
    go(page, "Equity")
    button(page, "Holdings").click()
    settle(page)
    assert set(page.evaluate("methods")) == {"exact"}


def test_every_fault_is_marked_where_it_is(visit):
    page = visit("equity")
    board, editor = page.get_by_role("button", name="Board:"), region(page, "Range editor")
    set_ranges(page, "top_pair, aces", "KK, kings")
    type_cards(page, "Board", "Kd 8x 3s")
    expect(board.locator("mark")).to_have_text("8x")
    expect(editor.locator("mark")).to_have_text("aces")
    expect(page.locator(".player[aria-invalid=true]")).to_have_count(2)

    set_ranges(page, "", "top_pair")
    type_cards(page, "Board", "Kd 8h 8h")
    type_cards(page, "Dead cards", "2c Zz")
    expect(board.locator(".card").nth(2)).to_have_class("card suit-h faulty")
    expect(board.locator(".faulty")).to_have_count(1)
    expect(page.get_by_role("button", name="Dead cards:").locator("mark")).to_have_text("Zz")
    expect(page.get_by_role("alert")).to_contain_text("8h appears twice")
    expect(page.locator(".player[aria-invalid=true]")).to_have_count(0)
