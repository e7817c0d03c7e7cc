from games.downtime import answers

answers.records("clubs.Club.made_at")
