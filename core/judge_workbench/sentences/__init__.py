"""What the figures of `core.stats` say, in English. The page and the command print the same sentences."""
