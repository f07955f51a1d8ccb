"""Going on to another phase, and all that ending this one sets off."""

from engine.game.state.game import Game, per_game
from engine.game.turn import PHASES, Phase, Turn
from engine.limits import MAX_ROUNDS
from engine.magic import upkeep
from engine.sequence import tracker
from engine.sequence.to_do import may_end_phase, to_do
from engine.value import replace


@per_game
def next_stop(game: Game) -> Turn:
    """The next phase with something to do. Movement is never skipped, since a charge may be due."""
    if game.leaving_for:
        return _destination(game, game.leaving_for)
    while True:
        turn = tracker.next_phase(game)
        if turn.phase is Phase.MOVEMENT or tracker.is_past_the_end(game, turn):
            return turn
        game = upkeep.after_change(tracker.go_to(game, turn))
        if any(duty.stops for duty in to_do(game)):
            return turn


def next_turn_stop(game: Game) -> Turn:
    """The other player's first stop."""
    last = Turn(game.turn.round, game.turn.side, PHASES[-1])
    return next_stop(tracker.go_to(game, last))


@per_game
def go_next(game: Game) -> Game:
    return go(game, next_stop(game))


def begin(game: Game, first: int) -> Game:
    """Ends deployment, and goes to the first stop."""
    game = tracker.begin(game, first)
    return game if any(duty.stops for duty in to_do(game)) else go_next(game)


def go(game: Game, turn: Turn) -> Game:
    """Goes there, unless the end of this phase calls for tests. Going again skips those."""
    ending = tracker.ends_the_phase(game, turn) and not game.leaving_for
    if ending and not may_end_phase(game):
        return replace(game, leaving_for=turn)
    return _arrive(replace(game, leaving_for=None), turn)


def stay(game: Game) -> Game:
    """Cancels the ending of the phase."""
    return replace(game, leaving_for=None)


def end_game(game: Game) -> Game:
    """Ends the game at once, after any tests that this phase calls for."""
    return go(game, Turn(max(game.house.rounds, game.turn.round) + 1, game.first, Phase.START))


def play_on(game: Game) -> Game:
    """Resumes a game that has ended, adding a round if that was its last turn."""
    game = replace(game, over=False)
    if not tracker.is_past_the_end(game, next_stop(game)):
        return game
    return replace(game, house=replace(game.house, rounds=min(game.turn.round + 1, MAX_ROUNDS)))


@per_game
def after_change(game: Game) -> Game:
    """What follows by itself from any action. The session calls it on each."""
    game = upkeep.after_change(game)
    if game.leaving_for and may_end_phase(game):
        return go_next(game)
    return game


def _destination(game: Game, wanted: Turn) -> Turn:
    """A test that was failed on the way can give the next turn's Start something to do."""
    if wanted.phase is not Phase.MOVEMENT:
        return wanted
    first = next_stop(stay(game))
    return first if first.same_turn(wanted) else wanted


def _arrive(game: Game, turn: Turn) -> Game:
    if unfinished := tracker.unfinished_before(game, turn):
        return go(tracker.go_to(game, unfinished), turn)
    if turn.round > max(game.house.rounds, game.turn.round):
        return replace(tracker.forget_phase_losses(tracker.note_strengths(game)), over=True)
    return upkeep.after_change(tracker.go_to(game, turn))
