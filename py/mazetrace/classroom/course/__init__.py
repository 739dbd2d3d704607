"""What an instructor sets up: the site's settings, and a maze for each student."""
