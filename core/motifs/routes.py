"""The steps that each kind of climb takes, a letter for each.

p is a plain EM step, and h a hasty one that overshoots. g grows the motif by promising columns,
and t trims it to proven ones. c is a plain step that counts with extra care.
"""

MEASURE = "p"
#: Every seed takes the first of these, the best ten the second, and the best four the third.
HEAT, SEMIFINAL, FINAL = "phhhp", "hhghhhghp", "hhghhhthhtpp"
#: On more letters than the final saw.
SETTLE = "htp"
#: Uncertain sites make for short steps, so such a climb has further to go.
PERSIST = "hhghhthp"
#: A faint, wide motif is slow to find its ends.
FIND_ENDS = "ghhhghhhghhhthhtp"
#: From a stretch that is spelled out, which needs only its ends.
TRIM = "ptp"
EXTEND = "ttt"
#: On all of the input, if that is small or large.
POLISH, TOUCH_UP = "hhhhpc", "hp"
