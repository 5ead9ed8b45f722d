"""Butlers who mostly let a scene pass, and seldom drop a bottle."""

from hub.games.bots import Bot

BOT = Bot(liking={"next": 3, "ask_dropped": 0.05}, options={"chip_limit": 3})
