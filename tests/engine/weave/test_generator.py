from collections import Counter
from random import Random

import pytest

from tilerace_engine import weave
from tilerace_engine.errors import InvalidInput

COMMON = weave.WordList.shipped().common


def check_complete(deal, tiles):
    verdict = weave.evaluate(weave.Grid.from_tiles(deal.letters, deal.solution), COMMON)
    assert verdict.complete
    assert len(verdict.marks) == len(deal.letters) == tiles
    return verdict


def test_a_thousand_racks_can_be_completed_and_are_varied_and_fair():
    rng = Random(1)
    deals = [weave.generate(30, COMMON, rng) for _ in range(1000)]
    words = {run.text for deal in deals for run in check_complete(deal, 30).words}
    assert len(words) > 3000
    assert len({"".join(sorted(deal.letters)) for deal in deals}) == 1000
    for deal in deals:
        counts = Counter(deal.letters)
        assert 9 <= sum(counts[vowel] for vowel in "aeiou") <= 15
        assert sum(counts[awkward] for awkward in "jqxz") <= 2
        assert max(counts.values()) <= 5
        assert list(deal.solution) != sorted(deal.solution), "the order gives the board away"
    overall = Counter("".join(deal.letters for deal in deals))
    assert len(overall) == 26
    assert max(overall.values()) < 0.13 * overall.total()


@pytest.mark.parametrize("tiles", range(weave.MIN_TILES, weave.MAX_TILES))
def test_racks_of_every_size_can_be_completed(tiles):
    rng = Random(tiles)
    for _ in range(5):
        check_complete(weave.generate(tiles, COMMON, rng), tiles)


def test_a_seed_fixes_the_deal():
    assert weave.generate(15, COMMON, Random(7)) == weave.generate(15, COMMON, Random(7))


@pytest.mark.parametrize(
    ("tiles", "words", "cause"),
    [(7, COMMON, "not 7"), (31, COMMON, "not 31"), (8, frozenset(), "too few common words")],
    ids=["small", "large", "no words"],
)
def test_an_impossible_deal_is_refused(tiles, words, cause):
    with pytest.raises(InvalidInput, match=cause):
        weave.generate(tiles, words, Random(1))
