"""Both pools, with their reasons, to be read and corrected."""

from functools import partial

from PySide6.QtWidgets import QFrame, QGridLayout, QWidget

from engine.game.actions import special_rules
from engine.game.state.items import may_hide_items
from engine.game.turn import Side, enemy_of
from engine.magic import pools
from engine.magic.questions import Asked, about_the_pools
from engine.rules.rule import Topic
from engine.text import magic_words
from gui.rules.private_look import PrivateLook
from gui.session.session import Session
from gui.widgets.controls import button, check, elided, label, shorten, sided, styled, tooltip
from gui.widgets.fields import Count
from gui.widgets.layouts import Holder, column, row

_MOST_DICE = 99


class PoolsBar(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        side = session.game.turn.side
        self._pools = (
            _Pool(session, side, "Power dice"),
            _Pool(session, enemy_of(side), "Dispel dice"),
        )
        layout = row(*self._pools)
        for pool in self._pools:
            layout.setStretchFactor(pool, 1)
        self.setLayout(layout)

    def refresh(self) -> None:
        for pool in self._pools:
            pool.refresh()


class _Pool(QFrame):
    def __init__(self, session: Session, side: Side, name: str) -> None:
        super().__init__()
        self._session, self._side, self._name = session, side, name
        army = session.game.armies[side]
        self._count = styled(Count(name, 0, _MOST_DICE, self._set), "score")
        self._count.setFixedWidth(4 * self.fontMetrics().height())
        self._reasons = label(kind="small", wrap=True)
        caption = sided(
            elided(" · ".join(filter(None, [name, army.player])).upper(), "caption"), side
        )
        text = column(caption, self._reasons, spacing=0)
        items = button("Items…", self._look, "quiet", name=f"{name}: items")
        layout = row(self._count, text, items, spacing=12, margin=8)
        layout.setStretchFactor(text, 1)
        sided(styled(self, "panel"), side).setLayout(layout)

    def refresh(self) -> None:
        game = pools.as_counted(self._session.game)
        self._count.show_value(pools.dice_left(game, self._side))
        reasons = magic_words.pool_text(game, pools.sources(game, self._side))
        self._reasons.setText(shorten(reasons and f"From: {reasons}", 110))
        self._reasons.setToolTip(tooltip(reasons))

    def _set(self, dice: int) -> None:
        game = pools.set_dice_left(self._session.game, self._side, dice)
        self._session.gateway.commit(f"{self._name}: correct", game, run=self)

    def _look(self) -> None:
        session = self._session
        game = session.game
        units = [u for u in game.in_play(self._side) if may_hide_items(game, u) or u.is_character]
        ids = [unit.id for unit in units or game.side(self._side)]
        if ids:
            PrivateLook(self, session.library, game, ids, session.commit, [Topic.MAGIC]).open()


class Switches(Holder):
    """A check box for each thing that a rule asks about the table."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._shown: list[tuple[str, str]] | None = None

    def show_for_the_pools(self) -> None:
        self.show_questions(about_the_pools(pools.as_counted(self._session.game)), recounts=True)

    def show_questions(self, asked: list[Asked], *, recounts: bool = False) -> None:
        if (shown := [(each.unit, each.question) for each in asked]) != self._shown:
            self._shown, self._boxes = shown, []
            grid = QGridLayout()
            grid.setContentsMargins(0, 0, 0, 0)
            grid.setVerticalSpacing(0)
            for at, each in enumerate(asked):
                text = f"{shorten(self._session.game.units[each.unit].name, 24)}: {each.question}"
                self._boxes.append(
                    check(shorten(text, 105), changed=partial(self._answer, each, recounts))
                )
                grid.addWidget(self._boxes[-1], at, 0)
            self.put(grid if asked else None)
        for box, each in zip(self._boxes, asked, strict=True):
            box.setChecked(each.yes)

    def _answer(self, asked: Asked, recounts: bool, yes: bool) -> None:
        game = special_rules.answer(self._session.game, asked.unit, asked.question, yes)
        self._session.commit(asked.question, pools.recounted(game) if recounts else game)
