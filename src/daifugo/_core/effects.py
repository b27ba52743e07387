"""What a play can set off. The rules give each form of play one word of these."""

CUT = 1 << 0
REVOLT = 1 << 1
FREEZE = 1 << 2  # With REVOLT: the deal has no further revolution.
REVERSE = 1 << 3
RESTORE = 1 << 4  # Ends an eleven-back.
BACK = 1 << 5
GO_OUT = 1 << 6
FREE_ANSWER = 1 << 7
FOUL_UPRIGHT = 1 << 8  # A foul as a last play, outside a revolution.
FOUL_REVOLTED = 1 << 9

ORDER_EFFECTS = REVOLT | REVERSE | RESTORE | BACK

# These are counted, one for each card, in four bits from the named one.
MAX_COUNT = 15
SKIP = 1 << 12
GIVE_NEXT = 1 << 16
GIVE_PREVIOUS = 1 << 20
DISCARD = 1 << 24
NAME = 1 << 28

# Each asks for a decision; they are taken from the lowest up.
HAND_EFFECTS = (GIVE_NEXT | GIVE_PREVIOUS | DISCARD | NAME) * MAX_COUNT
COUNTED = SKIP | GIVE_NEXT | GIVE_PREVIOUS | DISCARD | NAME

# Causes that depend on more than a play's form. They appear in events and refusals only.
FOUL_CARD = 1 << 32
FOUL_SINGLE = 1 << 33
JOKER_COUNTER = 1 << 34
ANY_PILE = 1 << 35
FREELY_ANSWERED = 1 << 36
OWNER_OUT = 1 << 37
