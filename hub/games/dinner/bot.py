"""Butlers who mostly let a row pass, and seldom drop a bottle."""

from hub.games.bots import Bot

BOT = Bot(
    liking={"next": 8, "row_done": 3, "move_james": 0, "ask_dropped": 0.05},
    options={"chip_limit": 3},
)
