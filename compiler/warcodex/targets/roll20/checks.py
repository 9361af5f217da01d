"""What a macro tests before its results can be trusted: its answers, its bars and the rules' needs.

Nothing can stop a macro. One that fails a test shows 1 under “Errors”, and changes nothing.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from warcodex.model.system import Requirement
from warcodex.targets.roll20 import syntax
from warcodex.targets.roll20 import terms as t
from warcodex.targets.roll20.evaluator import Evaluator, Frame
from warcodex.targets.roll20.questionnaire import Inputs
from warcodex.targets.roll20.questions import Question, in_order, questions_in
from warcodex.targets.roll20.results import printable
from warcodex.targets.roll20.rewrite import replaced
from warcodex.targets.roll20.terms import ONE, ZERO, Term
from warcodex.targets.roll20.values import UNKNOWN, Partial, attempt

# Typed dice are told from a number by rolling them twice. Even a d4 passes so many times in a row
# only once in a thousand.
_COMPARISONS = 5
# So many dice that each show 1, and are drawn as a fumble.
_IN_RED = "d1cs2cf1"


@dataclass(frozen=True)
class Checks:
    # 1 if every test is passed.
    is_allowed: Term
    # All that the macro asks or reads, these tests' own bars among them.
    questions: list[Question]
    # Those that could not be tested, or only with more prompts.
    untested: list[Requirement]
    # The same, for the range of an answer.
    unlimited: list[Question]


def checks_of(inputs: Inputs, asked: Iterable[Question]) -> Checks:
    questions, tests, untested = list(asked), [], []

    def add(test: Partial) -> bool:
        test = UNKNOWN if test is UNKNOWN else attempt(printable, test)
        if test is UNKNOWN or test.rolls:
            return False
        new = [it for it in questions_in([test]) if it not in questions]
        if not all(it.call and not it.reads_sheet for it in new):
            return False
        questions.extend(new)
        tests.append(test)
        return True

    evaluator = Evaluator(inputs.system)
    for requirement in inputs.procedure.requires:
        if not add(attempt(evaluator.value, requirement.that, Frame(inputs.values, {}))):
            untested.append(requirement)
    unlimited = [it for it in questions if not all([*map(add, inputs.limits.get(it, ()))])]
    tests = [test for test in dict.fromkeys(tests) if test is not ONE]
    is_allowed = t.at_least(t.add_up(tests), len(tests))
    return Checks(is_allowed, in_order(questions), untested, unlimited)


def errors(checks: Checks, questions: Iterable[Question]) -> str:
    """The row's roll, which Roll20 draws in red if it is 1. It is blank if nothing can go wrong."""
    faults = [] if checks.is_allowed is ONE else [f"1-{syntax.inline(checks.is_allowed)}"]
    for asked in (it for it in questions if not it.options):
        answer = syntax.answer_to(asked)
        faults.append(f"abs((0{answer})%1)")
        if not asked.may_be_empty and not _refuses_0(checks, asked):
            faults.append(f"0**abs((1{answer}0)-10)")
        if asked.is_typed:
            # After a 0, `d6` would be no dice.
            faults += [f"abs((1{answer})-(1{answer}))"] * _COMPARISONS
    if not faults:
        return ""
    total = syntax.bracketed(f"ceil({'+'.join(faults)})")
    return f"[[ [[{{{total},0}}>1]]{_IN_RED}]]"


def _refuses_0(checks: Checks, asked: Question) -> bool:
    """If so, an empty answer needs no test of its own."""
    answers = (it for it in t.walk(checks.is_allowed) if it.op == "answer")
    own = (it for it in answers if [q.prompt for q in questions_in([it])] == [asked.prompt])
    return attempt(replaced, checks.is_allowed, dict.fromkeys(own, ZERO)) is ZERO


def bracket_test(questions: Iterable[Question], mark: str) -> str:
    """Hidden rolls that start a line. It is blank if no answer could have a roll in it.

    An answer such as `[[28/2]]` moves every `$[[n]]` along. The one for `mark` then shows the red 1
    before it, and not its 0.
    """
    answers = [syntax.answer_to(it) for it in questions if it.is_typed or it.reads_sheet]
    pasted = "".join(f"(0{it})+" for it in answers)
    return f"[[{pasted}[[1{_IN_RED}]]+[[0]]{mark} ]]" if answers else ""
