from games.downtime import answers

answers.leases("realtime.Presence.until")
