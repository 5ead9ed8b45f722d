"""Children who miss more often than they fill a check."""

from hub.games.bots import Bot

BOT = Bot(liking={"next": 3})
