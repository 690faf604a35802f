"""Blocking callbacks as request and reply."""

from contextlib import suppress

import pytest

from misplay import Dialogue, Refused, one_of, pick

YES_OR_NO = one_of(0, "yes-no", {"yes": True, "no": False})


def test_the_engine_waits_at_each_question_that_is_not_forced():
    dialogue, answers = Dialogue(), []
    questions = [pick(0, "aa", 1, 1), YES_OR_NO, pick(1, "ab", 1, 1)]
    dialogue.start(lambda: answers.extend(dialogue.ask(question) for question in questions))
    assert (dialogue.question.kind, answers) == ("yes-no", [["a"]])
    with pytest.raises(Refused):
        dialogue.play("1 pick b")
    dialogue.play("0 no")
    dialogue.play("1 pick b")
    assert (dialogue.question, answers) == (None, [["a"], False, ["b"]])
    with pytest.raises(Refused, match="the game is over"):
        dialogue.play("0 no")


def test_one_play_answers_a_question_that_is_asked_several_times():
    dialogue, answers = Dialogue(), []
    dialogue.start(lambda: answers.extend(dialogue.ask(YES_OR_NO, times=2) for _ in range(4)))
    dialogue.play("0 yes")
    dialogue.play("0 no")
    assert answers == [True, True, False, False]


@pytest.mark.parametrize(("raised", "seen"), [(KeyError, KeyError), (Refused, RuntimeError)])
def test_an_exception_in_the_engine_comes_out_of_play_and_is_never_a_refusal(raised, seen):
    def engine():
        dialogue.ask(YES_OR_NO)
        raise raised("late")

    dialogue = Dialogue()
    dialogue.start(engine)
    with pytest.raises(seen, match="late"):
        dialogue.play("0 yes")


@pytest.mark.parametrize(("caught", "is_unwound"), [(Exception, True), (BaseException, False)])
def test_closing_returns_even_if_the_engine_asks_again_after_any_error(caught, is_unwound):
    def engine():
        try:
            while True:
                with suppress(caught):
                    dialogue.ask(YES_OR_NO)
        finally:
            unwound.append(True)

    dialogue, unwound = Dialogue(), []
    dialogue.start(engine)
    dialogue.close()
    assert (dialogue.question, bool(unwound)) == (None, is_unwound)
