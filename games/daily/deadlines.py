from games.downtime import answers

answers.calendar("daily.Comparison.day", "daily.DailyReminder.due_at")
