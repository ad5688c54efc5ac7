import pytest
from playwright.sync_api import expect

from tests.browser.visitor import middle

# RACER across from cell 42, and CATS down from its C.
LETTERS = "racerats"


@pytest.fixture
def weaver(server, visit, others):
    return visit(server, phone=True).race(others.hello(server), game="weave", letters=LETTERS)


def test_two_browsers_finish_a_race_by_typing_dragging_and_tapping(server, visit):
    typist = visit(server)
    dragger = visit(server).follow(typist.host(letters=LETTERS))
    typist.press("Start the race")

    typist.spell("racer")
    expect(dragger.page.locator(".racer")).to_contain_text("5 points")
    expect(dragger.page.locator(".racer .tile")).to_have_text([""] * 5)
    typist.space(44).click()
    typist.page.keyboard.type(" ats")
    typist.sees("You finished 1st")

    for tile in range(5):
        dragger.drag(100 + tile, 20 + tile)
    for space in [105, 106, 107, 32, 42, 52]:
        dragger.space(space).click()
    dragger.sees("You came 2nd")
    expect(dragger.page.get_by_role("img", name="A weave of")).to_have_count(2)


def test_the_four_marks_are_named_and_the_words_listed(weaver):
    weaver.spell("car", 0)
    weaver.spell("at", 20)
    weaver.spell("sr", 40)
    weaver.spell("e", 60)
    for cell, label in {0: "C, scoring", 20: "A, valid", 40: "S, invalid", 60: "E, loose"}.items():
        assert_named = expect(weaver.space(cell)).to_have_accessible_name
        assert_named(f"{label}, row {cell // 10 + 1}, column 1")
    expect(weaver.page.locator(".word")).to_contain_text(["sr", "car", "at"])
    expect(weaver.figure("Score")).to_have_text("3")

    weaver.press("Deselect")
    weaver.press("Recall")
    assert weaver.laid == {0: "c", 1: "a", 2: "r"}


def test_typing_skips_filled_cells_and_backspace_takes_back_only_what_was_typed(weaver):
    weaver.spell("a", 43)
    weaver.spell("CT", 42)
    assert weaver.laid == {42: "c", 43: "a", 44: "t"}
    weaver.page.keyboard.press("z")
    weaver.sees("There is no Z in your rack.")
    weaver.page.keyboard.press("Backspace")
    weaver.page.keyboard.press("Backspace")
    assert weaver.laid == {43: "a"}


def test_a_word_begun_beside_a_tile_runs_through_it(weaver):
    weaver.spell("a", 43)
    weaver.spell("ct", 33)
    weaver.spell("rs", 42)
    assert weaver.laid == {33: "c", 43: "a", 53: "t", 42: "r", 44: "s"}


def test_history_and_the_best_board_survive_a_reload_and_ignore_shuffles(weaver):
    weaver.spell("cat")
    expect(weaver.figure("Best")).to_have_text("3")
    weaver.page.keyboard.type("r")
    weaver.press("Shuffle")
    expect(weaver.page.locator(".word")).to_contain_text("catr")
    weaver.page.reload()

    weaver.press("Undo")
    assert weaver.laid == {42: "c", 43: "a", 44: "t"}
    weaver.press("Redo")
    assert weaver.laid == {42: "c", 43: "a", 44: "t", 45: "r"}
    weaver.press("Restart")
    assert weaver.laid == {}
    weaver.press("Best")
    assert weaver.laid == {42: "c", 43: "a", 44: "t"}


def test_a_selection_or_the_whole_weave_shifts_but_never_off_the_board(weaver):
    weaver.spell("cat", 10)
    weaver.press("Shift")
    weaver.press("Up")
    weaver.press("Left")
    weaver.sees("There is no room to move that way.")
    assert weaver.laid == {0: "c", 1: "a", 2: "t"}

    weaver.drag(13, 1)
    weaver.press("Down")
    assert weaver.laid == {0: "c", 11: "a", 12: "t"}
    weaver.drag(11, 55)
    assert weaver.laid == {0: "c", 55: "a", 56: "t"}
    weaver.press("Recall")
    assert weaver.laid == {0: "c"}


def test_a_sloppy_touch_drop_snaps_swaps_and_loses_no_tile(weaver):
    weaver.touch(middle(weaver.space(100)), middle(weaver.space(44), 0.45, -0.45))
    weaver.touch(middle(weaver.space(101)), (1, middle(weaver.space(20))[1]))
    expect(weaver.space(20)).to_have_accessible_name("A, loose, row 3, column 1")
    weaver.touch(middle(weaver.space(102)), middle(weaver.space(44), -0.4, 0.4))
    expect(weaver.space(44)).to_have_accessible_name("C, loose, row 5, column 5")

    assert weaver.spaces == [102, 20, 44, 103, 104, 105, 106, 107]
    assert weaver.page.evaluate("[scrollX, scrollY, visualViewport.offsetTop]") == [0, 0, 0]
