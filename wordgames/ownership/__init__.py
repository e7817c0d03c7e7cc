"""What the site's owner says and sees: their own pages, a notice and the daily figures."""
