import random

import pytest

from memories import Turn
from memories.turns import Turns


def numbers(turns):
    return [turn.number for turn in turns]


def some_turns(chance):
    chosen = sorted(chance.sample(range(1, 30), chance.randint(0, 12)))
    return [Turn(f"turn {n}", number=n, tokens=chance.randint(0, 9)) for n in chosen]


def some_slice(chance):
    return slice(*(chance.choice([None, chance.randint(-14, 14)]) for _ in range(2)))


@pytest.mark.parametrize("seed", range(5))
def test_any_view_behaves_as_a_plain_list(seed):
    chance = random.Random(seed)
    for _ in range(300):
        everything = some_turns(chance)
        whole = Turns(everything)
        first, second, third = (some_slice(chance) for _ in range(3))
        view, plain = whole[first][second], everything[first][second]
        whole.append(Turn("later", number=99, tokens=5))
        n = chance.randint(0, 30)

        assert list(view) == plain and len(view) == len(plain)
        assert [view[at] for at in range(-len(plain), len(plain))] == plain * 2
        assert view.tokens == sum(turn.tokens for turn in plain)
        assert list(view.last(n)) == plain[::-1][:n][::-1]
        assert list(view.since(n)) == [turn for turn in plain if turn.number >= n]
        assert view.has(n) == (n in numbers(plain))
        endings = (plain[at:] for at in range(len(plain) + 1))
        fitting = next(end for end in endings if sum(turn.tokens for turn in end) <= n)
        assert list(view.newest_within(n)) == fitting
        for other in (whole[third], Turns(everything[third])):
            assert view.differences(other) == sorted(set(numbers(plain)) ^ set(numbers(other)))
        assert (list(view[::-1]), list(view[::2])) == (plain[::-1], plain[::2])
        assert view + view == plain + view == plain * 2
        assert list(Turns.of(view[::-1] + plain)) == plain
        with pytest.raises(IndexError):
            view[len(plain)]


@pytest.mark.parametrize("seed", range(5))
def test_appending_to_one_view_changes_no_other(seed):
    chance = random.Random(seed)
    pairs = [(Turns(), [])]
    for number in range(1, 200):
        view, plain = chance.choice(pairs)
        if chance.random() < 0.2:
            cut = some_slice(chance)
            pairs.append((view[cut], plain[cut]))
        else:
            turn = Turn(f"turn {number}", number=number, tokens=number)
            view.append(turn)
            plain.append(turn)
    for view, plain in pairs:
        assert (list(view), view.tokens) == (plain, sum(numbers(plain)))
