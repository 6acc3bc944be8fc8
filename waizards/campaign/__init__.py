"""The auto-chess campaign and its advisor.

A campaign is plain data (`state`), and every action returns a new one, for `saves.save_campaign`:

    start.new_campaign -> moves.act or advisor.follow ... -> rounds.fight -> rounds.next_round -> ...

`advisor.advise` and `battles.win_chance` help with the shopping, `battles.match_to_watch` gives the battle,
`minds` gives a unit another script, and `session` says which step follows which.
"""
