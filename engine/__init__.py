"""Everything Quarrel knows about the game, in plain Python."""

VERSION = "2.0.2"
