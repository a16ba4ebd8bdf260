"""A bot for hexmarch's line protocol. It strikes where that pays best, or else closes in.

    hexmarch sim duel --player "exec:python3 examples/bot.py" --enemy random
"""

import json
import sys
from typing import Any

Json = dict[str, Any]
Cell = list[int]


def distance(a: Cell, b: Cell) -> int:
    q, r = a[0] - b[0], a[1] - b[1]
    return (abs(q) + abs(r) + abs(q + r)) // 2


def ask(line: Json | str) -> Json:
    """Sends one line and reads the one that answers it. The game is done when none comes."""
    print(json.dumps(line), flush=True)
    answer: Json = json.loads(sys.stdin.readline() or sys.exit())
    return answer


def listed(state: Json, kind: str) -> list[Json]:
    return [command[kind] for command in state["commands"] if isinstance(command, dict) and kind in command]


def worth(attack: Json) -> float:
    """What an attack would bring, by the game's own forecast. It may begin with a move."""
    forecast = ask({"Forecast": attack}).get("forecast")
    if forecast is None:
        return 0
    dealt: float = sum(blow["damage"] * blow["chance"] for blow in forecast["blows"] if blow["at"] == attack["target"])
    odds: float = forecast["kills"] - forecast["dies"]
    return dealt + 10 * odds


def choose(state: Json, goal: Cell) -> Json | str:
    foes = [unit["at"] for unit in state["units"] if unit["team"] != state["side"]]
    own = [unit for unit in state["units"] if unit["team"] == state["side"] and unit["progress"] != "Spent"]
    if not own:
        return "EndTurn"
    at, (near, far) = own[0]["at"], own[0]["stats"]["range"]
    stands = [at] + [move["to"] for move in listed(state, "Move") if move["from"] == at]
    in_range = [(to, foe) for to in stands for foe in foes if near <= distance(to, foe) <= far]
    attacks = [{"from": at, "to": to, "target": foe} for to, foe in in_range]
    score, best = max(((worth(attack), attack) for attack in attacks), key=lambda pair: pair[0], default=(0, {}))
    if score > 0 and best["to"] == at:
        return {"Attack": {"from": at, "target": best["target"]}}
    leads = foes or state["heard"] or [goal]
    to = best["to"] if score > 0 else min(stands, key=lambda cell: min(distance(cell, lead) for lead in leads))
    return {"Wait": {"at": at}} if to == at else {"Move": {"from": at, "to": to}}


def main() -> None:
    middle = [0, 0]
    for line in iter(sys.stdin.readline, ""):
        state = json.loads(line)
        while state.get("commands"):
            state = ask(choose(state, middle))
        if "protocol" in state:
            middle = state["cells"][len(state["cells"]) // 2]["at"]


if __name__ == "__main__":
    main()
